import type { IBufferCell, Terminal } from "@xterm/headless";
import { paneWidth } from "../screen-text.ts";
import { mapRows, type Steps } from "../steps.ts";
import { FAINT, INVERSE, type Picture, type Row } from "./lines.ts";

const SHOW_CURSOR_MODE = 25;
const GREY = 8;

/** Gives a way to take pictures of a terminal. It follows the cursor's visibility, which xterm does not report. */
export function watchPicture(terminal: Terminal): () => Steps<Picture> {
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

  return function* () {
    const { active } = terminal.buffer;
    const cols = paneWidth(terminal);
    const cursor = { x: active.cursorX, y: active.cursorY, isShown };
    const cell = active.getNullCell();
    const rows = yield* mapRows(terminal.rows, cols, (y): Row => {
      const line = active.getLine(active.baseY + y);
      const [characters, styles]: [string[], string[]] = [[], []];
      for (let x = 0; x < cols && line?.getCell(x, cell); x++) {
        if (y === active.cursorY && x === active.cursorX) cursor.x = styles.length;
        if (cell.getWidth() === 0) continue;
        const character = cell.getChars() || " ";
        characters.push(character);
        // A run shares one string, or a huge screen would hold half a million of them.
        const [style, before] = [styleOf(cell), styles.at(-1)];
        for (let unit = 0; unit < character.length; unit++) styles.push(style === before ? before : style);
      }
      return { text: characters.join(""), styles, isWrapped: line?.isWrapped ?? false };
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
