import type { Screen } from "@pstdio/sdk/terminal";
import { gapNotice } from "@pstdio/terminal-rules/screen";
import { escapeControls } from "./escape-controls.ts";

/** Writes to standard output. A reader that has left, as `head` does, is no failure; a full disk is. */
export function print(text: string): Promise<void> {
  // The callback gets the error too, but without a listener it would also be thrown.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", () => {});
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== "EPIPE" ? reject(new Error(`could not write the output: ${error.message}`)) : resolve(),
    );
  });
}

export function printJson(value: unknown): Promise<void> {
  return print(`${escapeControls(JSON.stringify(value))}\n`);
}

/** Prints text with a last newline, and nothing for no text. */
export function printLines(text: string): Promise<void> {
  return print(text && `${text}\n`);
}

/** Prints rows in columns, with control characters as escapes. */
export function printTable(rows: string[][]): Promise<void> {
  const cells = rows.map((row) => row.map(escapeControls));
  const widths = (cells[0] ?? [])
    .slice(0, -1)
    .map((_, x) => cells.reduce((widest, row) => Math.max(widest, row[x]?.length ?? 0), 0));
  return print(cells.map((row) => `${row.map((cell, x) => cell.padEnd(widths[x] ?? 0)).join("  ")}\n`).join(""));
}

/** A time as tables show it: in UTC, to the second. */
export const timeText = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, "");

export function warnOfCut({ truncated }: { truncated?: boolean }): void {
  if (truncated) console.error('pstdio-term: that is only the end of the output; "pstdio-term read" prints it all');
}

export function warnOfGap({ gap }: Pick<Screen, "gap">): void {
  if (gap) console.error(`pstdio-term: ${gapNotice(gap)}`);
}
