import type { IBufferLine, Terminal } from "@xterm/headless";

/** A drawn cursor lies among the last lines. One further up was left behind by a text box that has gone. */
const LAST_LINES = 8;

const FRAME = /^[\s│┃║|]*/;
/** After these, text that has been typed may come before the cursor. */
const STRONG_PROMPT = /^(?:.{0,40}?[^\s=-])?\s?[>❯›»➜λ$#](?:\s|$)|^[?◆] /u;
/** These also end the likes of "Progress: 50%", so the cursor must come straight after. */
const WEAK_PROMPT = /(?:[:?]|\[[^\]]*\/[^\]]*\]|\([^)]*\/[^)]*\)) ?$|^(?:\.\.\.|\|) +$|[^\d\s] ?% $/;
/** A prompt with nothing typed after it. An arrow of `=` or `-`, or a run of `#`, is more likely a progress bar. */
const BARE_PROMPT = /(?:(?<![=-])>|(?<!#)#|[❯›»➜λ$]|(?<![\d\s]) ?%|^%|^\(\w+\)|^In \[\d+\]:) $|^ *\.\.\.:? +$/u;
const CURSOR_GLYPHS = new Set("█▋▌▍▎▏");

/**
 * A `"prompt"` is a line editor's: the screen's last text, with the cursor right after it. A `"field"` is any other
 * place to type, such as a text box. It says less, since a program may keep its box on show while it works.
 */
export type InputPlace = "prompt" | "field";

/** The place for input that the screen shows: a real cursor after a prompt or in a box, or a drawn one. */
export function inputPlaceOn(terminal: Terminal, isCursorShown: boolean): InputPlace | undefined {
  const { active } = terminal.buffer;
  if (isCursorShown) {
    const before = textBeforeCursor(terminal);
    if (/^\s*[│┃║]/.test(before)) return "field";
    if (BARE_PROMPT.test(before.slice(-80)) && isBlankBelowCursor(terminal)) return "prompt";
    if (WEAK_PROMPT.test(before.slice(-80)) || STRONG_PROMPT.test(before.replace(FRAME, ""))) return "field";
    // A box with no frame or sign, above a footer of its own.
    const isInline = active.type === "normal" && terminal.modes.bracketedPasteMode;
    if (isInline && before.trim() === "" && !isBlankBelowCursor(terminal)) return "field";
  }
  let seen = 0;
  for (let y = active.baseY + terminal.rows - 1; y >= active.baseY && seen < LAST_LINES; y--) {
    const line = active.getLine(y);
    // Cells that were written count, even a lone blank one, which is what a drawn cursor often is.
    if (!line?.translateToString(true)) continue;
    if (!isCursorShown && hasDrawnCursor(line)) return "field";
    seen++;
  }
  return undefined;
}

/** The cursor's line up to the cursor, with the rows that were wrapped on the way. */
export function textBeforeCursor({ buffer: { active } }: Terminal): string {
  let y = active.baseY + active.cursorY;
  let before = active.getLine(y)?.translateToString(false, 0, active.cursorX) ?? "";
  while (y > active.baseY && active.getLine(y)?.isWrapped) before = active.getLine(--y)?.translateToString() + before;
  return before;
}

function isBlankBelowCursor({ buffer: { active }, rows }: Terminal): boolean {
  for (let y = active.cursorY + 1; y < rows; y++) {
    if (
      active
        .getLine(active.baseY + y)
        ?.translateToString(true)
        .trim()
    )
      return false;
  }
  return true;
}

/** One inverse cell or block on its own. A run of them is a highlight or a progress bar. */
function hasDrawnCursor(line: IBufferLine): boolean {
  let count = 0;
  let isBar = false;
  for (let x = 0; x < line.length; x++) {
    const cell = line.getCell(x);
    if (!cell || cell.getWidth() === 0) continue;
    if (cell.isInverse()) count++;
    else if (CURSOR_GLYPHS.has(cell.getChars())) {
      count++;
      isBar = /[░▒▓%[]/.test(line.translateToString(true));
    }
  }
  return count === 1 && !isBar;
}
