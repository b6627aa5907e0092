import type { TurnNow, TurnStart, TurnText } from "./extractor.ts";

/** The longest run of signs, such as `>>>`, that may stand before an echoed line. */
const MAX_SIGNS = 8;

/** Removes blanks and frames, since programs indent, wrap and frame what they echo. */
const squash = (text: string): string => text.replace(/[\s│┃║]+/g, "");

/** Makes all numbers alike, since a prompt may hold a clock or a counter. */
const withoutNumbers = (text: string): string => text.trim().replace(/\d+/g, "0");

/** What is on the screen now and was not before the turn, without the echo of the input and the next prompt. */
export function newLines(
  start: TurnStart,
  shown: TurnNow,
  isEcho = echoMatcher(start, shown.cols),
  withoutNextPrompt = (now: TurnNow): string[] => withoutPrompt(now, start.promptHead),
): TurnText {
  const now = { ...shown, lines: shown.lines.map((line) => line.trimEnd()) };
  const { lines, cursorLine, hasEcho } = now;
  while (lines.length > cursorLine + 1 && lines.at(-1) === "") lines.pop();
  const old = start.lines;
  const shorter = Math.min(old.length, lines.length);
  let top = 0;
  while (top < shorter && old[top] === lines[top]) top++;
  let end = lines.findLastIndex(Boolean) + 1;
  let oldEnd = old.findLastIndex(Boolean) + 1;
  while (top < Math.min(end, oldEnd) && old[oldEnd - 1] === lines[end - 1]) [end, oldEnd] = [end - 1, oldEnd - 1];

  // In a program that redraws, old lines can also lie between changed ones.
  const stale = old.slice(top, oldEnd).filter(Boolean);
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
  const kept = withoutNextPrompt(now);
  const printed = fresh.flatMap((index) => kept[index] ?? []);
  return {
    text: printed.join("\n").replace(/^\n+/, "").trimEnd(),
    searchable: searched.map((index) => searchableLine(now, index)).join("\n"),
    mayRepeatInput: hasEcho && echoAt === undefined,
    truncated: now.isCut,
  };
}

/** A line, with the blanks before the cursor if that is on it. */
export const searchableLine = ({ lines, cursorLine, cursor }: TurnNow, index: number): string =>
  (lines[index] ?? "").padEnd(index === cursorLine ? (cursor?.before.length ?? 0) : 0);

/** The lines, less a prompt at their end. A question such as `Name:` is no prompt, and stays. */
export function withoutPrompt({ lines, cursorLine, cursor }: TurnNow, promptHead: string[]): string[] {
  if (cursor?.place !== "prompt" || cursorLine < lines.length - 1) return lines;
  const kept = lines.slice(0, cursorLine);
  for (const line of promptHead.toReversed()) {
    if (withoutNumbers(kept.at(-1) ?? "") !== withoutNumbers(line)) break;
    kept.pop();
  }
  return kept;
}

/** Gives a function that takes the new lines in order, and tells whether each one echoes the next part of the input. */
export function echoMatcher(
  start: TurnStart,
  cols: number,
  { mayShareFirstLine = false } = {},
): (line: string) => boolean {
  const prompt = squash(start.prompt);
  const parts = start.input.split(/\r\n?|\n/).map(squash);
  // A block may have been ended for the caller, with an empty line.
  if (parts.length > 1 && parts.at(-1) !== "") parts.push("");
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
    const isOnPrompt = isFirst && mayShareFirstLine && core.includes(wanted);
    const piece = isOnPrompt ? wanted : cuts.map((cut) => core.slice(cut)).find(isPart);
    if (piece === undefined) return false;
    isFirst = false;
    parts[0] = wanted.slice(piece.length);
    if (parts[0] === "") parts.shift();
    return true;
  };
}
