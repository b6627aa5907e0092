// xterm's API cannot add or remove rows at the top of a buffer, so this file uses its internals. That is safe only
// because xterm's version is pinned.
import type { Terminal as Xterm } from "@xterm/xterm";

export interface Row {
  isWrapped: boolean;
}

interface Page {
  y: number;
  ybase: number;
  ydisp: number;
  savedY: number;
  lines: {
    length: number;
    maxLength: number;
    get(y: number): Row;
    push(row: Row): void;
    trimStart(count: number): void;
    splice(start: number, deleted: number, ...rows: Row[]): void;
  };
  getBlankLine(): Row;
}

interface Core {
  buffers: { normal: Page; active: Page };
  _bufferService: { _onScroll: { fire(top: number): void } };
  _onCursorMove: { fire(): void };
  _selectionService?: { _handleTrim(count: number): void };
}

export const coreOf = (xterm: Xterm): Core => (xterm as unknown as { _core: Core })._core;

/** Removes the first rows of the normal buffer. If some were on the screen, the rest of it moves up. */
export function dropRows(xterm: Xterm, count: number): void {
  if (count <= 0) return;
  const page = coreOf(xterm).buffers.normal;
  page.lines.trimStart(count);
  while (page.lines.length < xterm.rows) page.lines.push(page.getBlankLine());
  page.y -= Math.max(0, count - page.ybase);
  noteShift(xterm, -count);
}

/** Tells xterm that every row of the normal buffer has moved down by `count`. */
export function noteShift(xterm: Xterm, count: number): void {
  const core = coreOf(xterm);
  for (const place of ["ybase", "ydisp", "savedY"] as const) {
    core.buffers.normal[place] = Math.max(0, core.buffers.normal[place] + count);
  }
  core._bufferService._onScroll.fire(core.buffers.active.ydisp);
  // The search addon keeps the text of each row by its number until the cursor moves.
  core._onCursorMove.fire();
  xterm.refresh(0, xterm.rows - 1);
}
