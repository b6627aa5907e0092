import type { IBufferLine, Terminal } from "@xterm/headless";

/**
 * A cursor that a program draws itself is looked for in this many last lines. One further up belongs to an old text
 * box.
 */
const LAST_LINES = 8;

const FRAME = /^[\s│┃║|]*/;
/** Signs that clearly mean a prompt, even if typed text stands between them and the cursor. */
const STRONG_PROMPT = /^(?:.{0,40}?[^\s=-])?\s?[>❯›»➜λ$#](?:\s|$)|^[?◆] /u;
/** The end of a question, perhaps with its default or its choices, or of a request for a secret. */
const QUESTION =
  /(?:\? ?(?:\([^)]*\)|\[[^\]]*\])?|(?:\[[^\]\d]*\/[^\]]*\]|\([^)\d]*\/[^)]*\)) ?:?|pass(?:word|phrase|code)\b.*:) ?$|^(?:\.\.\.|\|) +$|[^\d\s] ?% $/i;
/** A colon, perhaps with a default after it. Output such as "Building: " looks the same. */
const LABEL = /: ?(?:\([^)]*\)|\[[^\]]*\])? ?$/;
/** A prompt with nothing typed after it. An arrow of `=` or `-`, or a run of `#`, is more likely a progress bar. */
const BARE_PROMPT = /(?:(?<![=-])>|(?<!#)#|[❯›»➜λ$]|(?<![\d\s]) ?%|^%|^\(\w+\)|^In \[\d+\]:) $|^ *\.\.\.:? +$/u;
const CURSOR_GLYPHS = new Set("█▋▌▍▎▏");

/**
 * A `"prompt"` belongs to a line editor: it is the screen's last text, with the cursor right after it. A `"field"` is
 * any other place to type, such as a text box. A field is weaker evidence, since a program may show its box while it
 * works. A `"label"` is the weakest, and counts only if something else shows that the program reads.
 */
export type InputPlace = "prompt" | "field" | "label";

export const endsInPrompt = (beforeCursor: string): boolean => BARE_PROMPT.test(beforeCursor.slice(-80));

/** The place for input that the screen shows: a real cursor after a prompt or in a box, or a drawn one. */
export function inputPlaceOn(terminal: Terminal, isCursorShown: boolean): InputPlace | undefined {
  const { active } = terminal.buffer;
  if (isCursorShown) {
    const before = textBeforeCursor(terminal);
    if (/^\s*[│┃║]/.test(before)) return "field";
    if (endsInPrompt(before) && isBlankBelowCursor(terminal)) return "prompt";
    if (QUESTION.test(before.slice(-80)) || STRONG_PROMPT.test(before.replace(FRAME, ""))) return "field";
    if (LABEL.test(before.slice(-80))) return "label";
    // A text box may have no frame and no sign, and show only as an empty line above its footer.
    const isInline = active.type === "normal" && terminal.modes.bracketedPasteMode;
    if (isInline && before.trim() === "" && !isBlankBelowCursor(terminal)) return "field";
  }
  let seen = 0;
  for (let y = active.baseY + terminal.rows - 1; y >= active.baseY && seen < LAST_LINES; y--) {
    const line = active.getLine(y);
    // Skip only lines that were never written. A drawn cursor is often a single blank cell.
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

/** Whether a line has exactly one inverse or block cell. Several of them are a highlight or a progress bar. */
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
