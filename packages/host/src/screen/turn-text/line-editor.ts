import type { Extractor, TurnNow, TurnStart } from "./extractor.ts";
import { echoMatcher, newLines, withoutPrompt } from "./new-lines.ts";

/** The answer to what was typed at a prompt, as in a REPL: the lines between the echo and the next prompt. */
export function lineEditorText(start: TurnStart): Extractor {
  const { prompt, promptHead } = start;

  /** The prompt that the turn began at is one whatever its shape. */
  function withoutNextPrompt(now: TurnNow): string[] {
    const { lines, cursorLine, cursor } = now;
    const isBack = cursor?.before.endsWith(prompt) && prompt.trim() !== "" && cursorLine >= lines.length - 1;
    if (!cursor || !isBack) return withoutPrompt(now, promptHead);
    if (cursor.before === prompt) return withoutPrompt({ ...now, cursor: { ...cursor, place: "prompt" } }, promptHead);
    // Output that did not end its line stands before the prompt.
    return [...lines.slice(0, cursorLine), cursor.before.slice(0, -prompt.length)];
  }

  return (now) => {
    // A line editor does not draw its old lines again, so after a `clear` all is new.
    const lines = now.wasWiped || now.isCut ? [] : start.lines;
    // It may redraw its prompt as the line is entered, or show a second one at the right.
    const isEcho = echoMatcher(start, now.cols, { mayShareFirstLine: true });
    return newLines({ ...start, lines }, now, isEcho, withoutNextPrompt);
  };
}
