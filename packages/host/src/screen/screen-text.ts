import type { IBuffer, Terminal } from "@xterm/headless";

const SCROLL_BAR = / {2}[▀▄█▐]$/;

export const isAlternate = ({ buffer }: Terminal): boolean => buffer.active.type === "alternate";

/** The text of a row of a buffer, without the blanks at its end. */
export const rowOf = (buffer: IBuffer, y: number, width?: number): string =>
  (buffer.getLine(y)?.translateToString(true, 0, width) ?? "").trimEnd();

export const rowsOf = (buffer: IBuffer, start: number, length: number, width?: number): string[] =>
  Array.from({ length }, (_, y) => rowOf(buffer, start + y, width));

/** The screen's lines, with wrapped rows joined, and the index of the one that has the cursor. */
export function linesOn({ buffer: { active }, rows }: Terminal): { lines: string[]; cursorLine: number } {
  const lines: string[] = [];
  let cursorLine = 0;
  for (let y = 0; y < rows; y++) {
    const row = active.getLine(active.baseY + y);
    const head = (row?.isWrapped && lines.pop()) || "";
    if (y === active.cursorY) cursorLine = lines.length;
    lines.push(head + row?.translateToString(true));
  }
  return { lines, cursorLine };
}

/** The text of each row, without a scroll bar or a side panel, which do not move with it. */
export function paneRows(terminal: Terminal): string[] {
  const { active } = terminal.buffer;
  const rows = rowsOf(active, active.baseY, terminal.rows, paneWidth(terminal));
  return rows.map((row) => row.replace(SCROLL_BAR, "").trimEnd());
}

/** The width of the screen without any side panel. That is on the right, with its own background in every row. */
export function paneWidth({ buffer: { active }, cols, rows }: Terminal): number {
  const cell = active.getNullCell();
  const background = (x: number, y: number): number | undefined =>
    active
      .getLine(active.baseY + y)
      ?.getCell(x, cell)
      ?.getBgColor();
  const panel = background(cols - 1, 0);
  if (panel === background(0, 0)) return cols;
  let edge = cols - 1;
  while (edge > cols / 2 && background(edge - 1, 0) === panel) edge--;
  for (let y = 0; y < rows; y++) if (background(edge, y) !== panel || background(edge - 1, y) === panel) return cols;
  return edge;
}
