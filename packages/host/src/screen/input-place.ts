import type { IBufferLine, Terminal } from "@xterm/headless";
import { linesOn } from "./screen-text.ts";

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
/** How most shells' prompts end, and a question seldom does. A database client's `=# ` is left out. */
const SHELL_PROMPT = /(?:[$%❯➜λ]|(?<![=*(-])#) $/u;
/** A question for something that is not shown as it is typed. */
export const SECRET =
  /\bpass(?:word|phrase|code|wort)|\bPIN\b|\bmasked\b|(?:\btoken|\bsecret|\bAPI[ _]key)[^\p{L}]*$|mot de passe|contraseña|senha|wachtwoord|пароль|密码|密碼|パスワード|비밀번호/iu;
/** How much of the text above the cursor a profile is matched against. */
const ABOVE_CHARS = 400;
const CURSOR_GLYPHS = new Set("█▋▌▍▎▏");

/**
 * A `"prompt"` belongs to a line editor: it is the screen's last text, with the cursor right after it. A `"field"` is
 * any other place to type, such as a text box. A field is weaker evidence, since a program may show its box while it
 * works. A `"label"` is the weakest, and counts only if something else shows that the program reads.
 */
export type InputPlace = "prompt" | "field" | "label";

export const endsInPrompt = (beforeCursor: string): boolean => BARE_PROMPT.test(beforeCursor.slice(-80));

export const endsInShellPrompt = (beforeCursor: string): boolean => SHELL_PROMPT.test(beforeCursor);

/** Whether a line starts with a prompt's sign. Prompt libraries put `?` or `◆` before a question instead. */
export const startsWithPrompt = (line: string): boolean => STRONG_PROMPT.test(line) && !/^[?◆] /.test(line);

export const endsInQuestion = (line: string): boolean => [QUESTION, LABEL].some((end) => end.test(line.slice(-80)));

/** Makes all numbers alike, since a prompt may hold a clock or a counter. */
export const withoutNumbers = (prompt: string): string => prompt.replace(/\d+/g, "0");

export function isSamePrompt(one: string | undefined, other: string | undefined): boolean {
  return !!one?.trim() && other !== undefined && withoutNumbers(one) === withoutNumbers(other);
}

/** Whether two prompts differ at most in their numbers and signs, as a REPL's first and second prompts often do. */
export function isAlikePrompt(one: string, other: string): boolean {
  const outline = (prompt: string): string => withoutNumbers(prompt.replace(/\s/g, "")).replace(/[^\p{L}0]/gu, ".");
  return one.trim() !== "" && outline(one) === outline(other);
}

/** The place for input that the screen shows: a real cursor after a prompt or in a box, or a drawn one. */
export function inputPlaceOn(terminal: Terminal, isCursorShown: boolean): InputPlace | undefined {
  const { active } = terminal.buffer;
  if (isCursorShown && !(active.type === "alternate" && isOnWord(terminal))) {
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
  // A prompt library may hide the cursor at a question whose answer it masks. One with choices has a slash or a list.
  const line = active.getLine(active.baseY + active.cursorY)?.translateToString(true) ?? "";
  const isBareQuestion = !isCursorShown && /^\? [^/]+$/.test(line) && isBlankBelowCursor(terminal);
  return isBareQuestion ? "label" : undefined;
}

/** Whether the cursor is on a button or on the text of an editor. A field's placeholder has only a colour of its own. */
function isOnWord({ buffer: { active } }: Terminal): boolean {
  const line = active.getLine(active.baseY + active.cursorY);
  const cell = line?.getCell(active.cursorX);
  if (!cell || !/[^\s_\u2500-\u259f]/.test(cell.getChars())) return false;
  const isPlain = cell.isFgDefault() && !cell.isDim();
  return (
    isPlain ||
    !!cell.isInverse() ||
    !!cell.isBold() ||
    cell.getBgColor() !== line?.getCell(active.cursorX - 2)?.getBgColor()
  );
}

/** What the summary of a screen says of the text around its cursor. */
export function aroundCursor(terminal: Terminal, isCursorShown: boolean) {
  const { active } = terminal.buffer;
  const row = active.getLine(active.baseY + active.cursorY);
  const before = textBeforeCursor(terminal);
  const { lines, cursorLine } = linesOn(terminal);
  const isInverseAt = (x: number): boolean => !!row?.getCell(x)?.isInverse();
  // With a hidden cursor, the question is the last line that a prompt library has marked as open.
  const lastOpen = (): string => lines.findLast((line) => /^[?◆✔◇] /.test(line))?.match(/^[?◆].*/)?.[0] ?? "";
  // In a dialog, the question stands above a field that has no words of its own.
  const isBoxed = /^\P{L}*[│┃║]\P{L}*$/u.test(row?.translateToString(false, 0, active.cursorX) ?? "");
  const above = (): string => [...lines.slice(0, cursorLine), before].findLast((line) => /\p{L}/u.test(line)) ?? "";
  const question = !isCursorShown ? lastOpen() : isBoxed ? above() : before;
  const isAsked = !isCursorShown || isBoxed || /^\? |[:：›»…?] ?[*•]*$/.test(question);
  return {
    beforeCursor: isCursorShown ? before : undefined,
    afterCursor: row?.translateToString(true, active.cursorX) ?? "",
    upToCursor: [...lines.slice(0, cursorLine), before].join("\n").slice(-ABOVE_CHARS),
    isAfterStatusLine: isCursorShown && active.cursorX > 1 && isInverseAt(0) && isInverseAt(active.cursorX - 1),
    asksForSecret: isAsked && SECRET.test(question) && !question.includes(" / "),
  };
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
