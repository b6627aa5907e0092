import type { IBufferCell, Terminal } from "@xterm/headless";
import { paneWidth } from "../screen-text.ts";
import { FAINT, INVERSE, type Picture, type Row } from "./lines.ts";

const SHOW_CURSOR_MODE = 25;
const GREY = 8;

/** Gives a way to take pictures of a terminal. It follows the cursor's visibility, which xterm does not report. */
export function watchPicture(terminal: Terminal): () => Picture {
  let isShown = true;
  const note = (shows: boolean): false => {
    isShown = shows;
    return false;
  };
  for (const final of ["h", "l"]) {
    terminal.parser.registerCsiHandler(
      { prefix: "?", final },
      (modes) => modes.includes(SHOW_CURSOR_MODE) && note(final === "h"),
    );
  }
  terminal.parser.registerCsiHandler({ intermediates: "!", final: "p" }, () => note(true));
  terminal.parser.registerEscHandler({ final: "c" }, () => note(true));

  return () => {
    const { active } = terminal.buffer;
    const cols = paneWidth(terminal);
    const cursor = { x: active.cursorX, y: active.cursorY, isShown };
    const cell = active.getNullCell();
    const rows = Array.from({ length: terminal.rows }, (_, y): Row => {
      const line = active.getLine(active.baseY + y);
      const row: Row = { text: "", styles: [], isWrapped: line?.isWrapped ?? false };
      for (let x = 0; x < cols && line?.getCell(x, cell); x++) {
        if (y === active.cursorY && x === active.cursorX) cursor.x = row.text.length;
        if (cell.getWidth() === 0) continue;
        row.text += cell.getChars() || " ";
        const style = styleOf(cell);
        while (row.styles.length < row.text.length) row.styles.push(style);
      }
      return row;
    });
    return { rows, cursor, isAlternate: active.type === "alternate" };
  };
}

function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return "";
  const isFaint = cell.isDim() || (cell.isFgPalette() && cell.getFgColor() === GREY);
  const marks = `${isFaint ? FAINT : ""}${cell.isInverse() ? INVERSE : ""}`;
  return `${marks}${cell.getFgColor()},${cell.getBgColor()},${cell.isBold()},${cell.isUnderline()}`;
}
