import { isSamePrompt, withoutNumbers } from "../input-place.ts";
import { echoMatcher } from "./echo.ts";
import type { TurnNow, TurnStart, TurnText } from "./extractor.ts";

/** What is on the screen now and was not before the turn, without the echo of the input and the next prompt. */
export function newLines(
  start: TurnStart,
  shown: TurnNow,
  isEcho: (line: string, index: number) => boolean = withoutPlace(echoMatcher(start, shown.cols)),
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
    else if (hasEcho && !now.isCut && isEcho(line, index)) echoAt ??= index;
    else fresh.push(index);
  }

  // If the prompt has moved below the echo, it is a new prompt. A text box that has stayed in place is not.
  const isPromptBack =
    cursorLine >= end && cursorLine === lines.length - 1 && lines[echoAt ?? -1]?.startsWith(start.prompt);
  const searched = [...fresh, ...(isPromptBack ? [cursorLine] : [])];
  const kept = hasMovedFooter(start, now) ? lines.slice(0, cursorLine) : withoutNextPrompt(now);
  const printed = fresh.flatMap((index) => kept[index] ?? []);
  return {
    text: printed.join("\n").replace(/^\n+/, "").trimEnd(),
    searchable: searched.map((index) => searchableLine(now, index)).join("\n"),
    mayRepeatInput: hasEcho && echoAt === undefined,
    truncated: now.isCut,
  };
}

/** Whether a prompt that had a status line below it has come back further down. */
function hasMovedFooter(start: TurnStart, { cursor, cursorLine }: TurnNow): boolean {
  const hadFooter = start.lines.slice(start.cursorLine + 1).some(Boolean);
  return hadFooter && cursorLine > start.cursorLine && isSamePrompt(cursor?.before, start.prompt);
}

/** Away from a line editor, the place where the input was typed says nothing of where its echo is. */
const withoutPlace =
  (isEcho: (line: string) => boolean) =>
  (line: string): boolean =>
    isEcho(line);

/** A line, with the blanks before the cursor if that is on it. */
export const searchableLine = ({ lines, cursorLine, cursor }: TurnNow, index: number): string =>
  (lines[index] ?? "").padEnd(index === cursorLine ? (cursor?.before.length ?? 0) : 0);

/** The lines, less a prompt at their end. A question such as `Name:` is no prompt, and stays. */
export function withoutPrompt({ lines, cursorLine, cursor }: TurnNow, promptHead: string[]): string[] {
  if (cursor?.place !== "prompt" || cursorLine < lines.length - 1) return lines;
  const kept = lines.slice(0, cursorLine);
  for (const line of promptHead.toReversed()) {
    if (withoutNumbers(kept.at(-1)?.trim() ?? "") !== withoutNumbers(line.trim())) break;
    kept.pop();
  }
  return kept;
}
