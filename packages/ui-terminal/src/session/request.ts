import { MAX_COLS, MAX_ROWS, type TerminalSessionRequest } from "@pstdio/contract";
import { DEFAULT_SIZE } from "@pstdio/terminal-rules/session";

/**
 * What a view starts. With no `command`, it is the user's shell. The view uses `cols` and `rows` only until it can
 * measure its container.
 */
export type TerminalRequest = Partial<TerminalSessionRequest>;

export interface Size {
  cols: number;
  rows: number;
}

/** xterm needs room for one wide character. */
const MIN_COLS = 2;

/** The nearest size that both xterm and the host allow. */
export function allowedSize({ cols = DEFAULT_SIZE.cols, rows = DEFAULT_SIZE.rows }: Partial<Size> = {}): Size {
  return {
    cols: Math.max(MIN_COLS, Math.min(MAX_COLS, Math.floor(cols))),
    rows: Math.max(1, Math.min(MAX_ROWS, Math.floor(rows))),
  };
}

/** A string that is equal for requests that start the same program, whatever their size or the order of their keys. */
export function requestKey({ command, cwd, env }: TerminalRequest = {}): string {
  return JSON.stringify([command, cwd, Object.entries(env ?? {}).sort()]);
}
