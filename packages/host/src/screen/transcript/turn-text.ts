import type { CapturedText } from "./capture.ts";

/** The screen before a turn, and what was then typed. Lines are whole, not cut at the screen's width. */
export interface TurnStart {
  lines: string[];
  /** What stood before the cursor. */
  prompt: string;
  /** The lines of a prompt that has several, above the one that is typed on. */
  promptHead: string[];
  /** Whether the prompt was a line editor's, and not a box that its program redraws. */
  isLineEditor: boolean;
  input: string;
}

/** The screen now, with all that has scrolled off it in this turn. */
export interface TurnNow extends CapturedText {
  /** What stands before the cursor. */
  beforeCursor: string;
  /** Whether that looks like a prompt. */
  isAtPrompt: boolean;
  cols: number;
  hasEcho: boolean;
}

export interface TurnText {
  /** What the turn has printed. */
  text: string;
  /** The same text with any prompt that has come back, including the blank before its cursor. */
  searchable: string;
  /**
   * Set if the echo was not found where expected. A copy of the input in the text may then be the echo, moved
   * elsewhere.
   */
  mayRepeatInput: boolean;
}

/** The longest run of signs, such as `>>>`, that may stand before an echoed line. */
const MAX_SIGNS = 8;

/** Removes blanks and frames, since programs indent, wrap and frame what they echo. */
const squash = (text: string): string => text.replace(/[\s│┃║]+/g, "");

/** Makes all numbers alike, since a prompt may hold a clock or a counter. */
const withoutNumbers = (text: string): string => text.trim().replace(/\d+/g, "0");

/** What is on the screen now and was not before the turn, without the echo of the input and the next prompt. */
export function turnText(start: TurnStart, now: TurnNow): TurnText {
  const { cursorLine, beforeCursor, hasEcho } = now;
  const lines = now.lines.map((line) => line.trimEnd());
  while (lines.length > cursorLine + 1 && lines.at(-1) === "") lines.pop();
  // A program with a box wipes the screen to draw its old lines again. After a line editor's `clear`, all is new.
  const old = start.isLineEditor && (now.wasWiped || now.isCut) ? [] : start.lines;
  const shorter = Math.min(old.length, lines.length);
  let top = 0;
  while (top < shorter && old[top] === lines[top]) top++;
  let end = lines.findLastIndex(Boolean) + 1;
  let oldEnd = old.findLastIndex(Boolean) + 1;
  while (top < Math.min(end, oldEnd) && old[oldEnd - 1] === lines[end - 1]) [end, oldEnd] = [end - 1, oldEnd - 1];

  // In a program that redraws, old lines can also lie between changed ones.
  const stale = old.slice(top, oldEnd).filter(Boolean);
  const isEcho = echoMatcher(start, now.cols);
  const fresh: number[] = [];
  let echoAt: number | undefined;
  for (let index = top; index < end; index++) {
    const line = lines[index] as string;
    const staleAt = stale.indexOf(line);
    if (staleAt !== -1) stale.splice(staleAt, 1);
    else if (hasEcho && !now.isCut && isEcho(line)) echoAt ??= index;
    else fresh.push(index);
  }

  // If the prompt has moved below the echo, it is a new prompt. A text box that has stayed in place is not.
  const isPromptBack =
    cursorLine >= end && cursorLine === lines.length - 1 && lines[echoAt ?? -1]?.startsWith(start.prompt);
  const searched = [...fresh, ...(isPromptBack ? [cursorLine] : [])];
  const printed = withoutPrompt(start, { ...now, lines });
  return {
    text: fresh
      .flatMap((index) => printed[index] ?? [])
      .join("\n")
      .replace(/^\n+/, "")
      .trimEnd(),
    searchable: searched
      .map((index) => lines[index]?.padEnd(index === cursorLine ? beforeCursor.length : 0))
      .join("\n"),
    mayRepeatInput: hasEcho && echoAt === undefined,
  };
}

/** The lines, less a line editor's prompt at their end. A question such as `Name:` is no prompt, and stays. */
export function withoutPrompt(
  { prompt, promptHead, isLineEditor }: Pick<TurnStart, "prompt" | "promptHead" | "isLineEditor">,
  {
    lines,
    cursorLine,
    beforeCursor,
    isAtPrompt,
  }: Pick<TurnNow, "lines" | "cursorLine" | "beforeCursor" | "isAtPrompt">,
): string[] {
  const isKnownPrompt = isLineEditor && prompt.trim() !== "" && beforeCursor.endsWith(prompt);
  if (!(isAtPrompt || isKnownPrompt) || cursorLine < lines.length - 1) return lines;
  const kept = lines.slice(0, cursorLine);
  // Output that did not end its line stands before the prompt.
  if (isKnownPrompt && beforeCursor !== prompt) return [...kept, beforeCursor.slice(0, -prompt.length)];
  for (const line of promptHead.toReversed()) {
    if (withoutNumbers(kept.at(-1) ?? "") !== withoutNumbers(line)) break;
    kept.pop();
  }
  return kept;
}

/** Gives a function that takes the new lines in order, and tells whether each one echoes the next part of the input. */
export function echoMatcher(start: TurnStart, cols: number): (line: string) => boolean {
  const prompt = squash(start.prompt);
  const parts = start.input.split(/\r\n?|\n/).map(squash);
  let isFirst = true;
  return (line) => {
    const core = squash(line);
    // An empty line of input is echoed as a bare continuation prompt, such as `...`, or not at all.
    if (parts[0] === "" && !isFirst && /^[.>:|]*$/.test(core)) return parts.shift() !== undefined;
    while (parts[0] === "") parts.shift();
    const [wanted] = parts;
    if (wanted === undefined) return false;
    const signs = Math.min(core.search(/[\p{L}\p{N}]|$/u), MAX_SIGNS);
    const cuts = [...(core.startsWith(prompt) ? [prompt.length] : []), ...Array(signs + 1).keys()];
    const isPart = (piece: string): boolean =>
      piece === wanted || (piece !== "" && line.length > cols / 2 && wanted.startsWith(piece));
    // A line editor may redraw its prompt as the line is entered, or show a second one at the right.
    const isOnPrompt = isFirst && start.isLineEditor && core.includes(wanted);
    const piece = isOnPrompt ? wanted : cuts.map((cut) => core.slice(cut)).find(isPart);
    if (piece === undefined) return false;
    isFirst = false;
    parts[0] = wanted.slice(piece.length);
    if (parts[0] === "") parts.shift();
    return true;
  };
}
