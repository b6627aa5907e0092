import type { IBufferCell, Terminal } from "@xterm/headless";
import { paneWidth } from "../screen-text.ts";
import { FAINT, INVERSE, type Picture, type Row } from "./lines.ts";

const SHOW_CURSOR_MODE = 25;
const GREY = 8;

/** Gives a way to take pictures of a terminal. It follows the cursor's visibility, which xterm does not report. */
export function watchPicture(terminal: Terminal): () => Picture {
  let isShown = true;
  let restoredAt: string | undefined;
  const position = (): string => {
    const { baseY, cursorY, cursorX } = terminal.buffer.active;
    return `${baseY + cursorY},${cursorX}`;
  };
  const note = (shows: boolean): false => {
    if (shows && !isShown) restoredAt = position();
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
  // The alternate screen keeps no scrollback that would show this.
  let hasAlternateScrolled = false;
  terminal.onScroll(() => (hasAlternateScrolled = true));
  terminal.buffer.onBufferChange(() => (hasAlternateScrolled = false));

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
    const isAlternate = active.type === "alternate";
    const hasScrolled = isAlternate ? hasAlternateScrolled : active.baseY > 0;
    const hasBracketedPaste = terminal.modes.bracketedPasteMode;
    return { rows, cursor, isCursorRestored: restoredAt === position(), isAlternate, hasBracketedPaste, hasScrolled };
  };
}

function styleOf(cell: IBufferCell): string {
  if (cell.isAttributeDefault()) return "";
  const isFaint = cell.isDim() || (cell.isFgPalette() && cell.getFgColor() === GREY);
  const marks = `${isFaint ? FAINT : ""}${cell.isInverse() ? INVERSE : ""}`;
  return `${marks}${cell.getFgColor()},${cell.getBgColor()},${cell.isBold()},${cell.isUnderline()}`;
}
