import type { Terminal } from "@xterm/headless";

const SCROLL_BAR = / {2}[▀▄█▐]$/;

/** The text of each row, without a scroll bar or a side panel, which do not move with it. */
export function paneRows(terminal: Terminal): string[] {
  const { active } = terminal.buffer;
  const width = paneWidth(terminal);
  return Array.from({ length: terminal.rows }, (_, y) => {
    const text = active.getLine(active.baseY + y)?.translateToString(true, 0, width) ?? "";
    return text.trimEnd().replace(SCROLL_BAR, "").trimEnd();
  });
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
