import { isAlikePrompt } from "../input-place.ts";
import { echoMatcher } from "./echo.ts";
import type { Extractor, TurnNow, TurnStart } from "./extractor.ts";
import { newLines, withoutPrompt } from "./new-lines.ts";

/** A second prompt that is only signs, such as `| ` or `>`. */
const ONLY_SIGNS = /^ *[^\p{L}\p{N}\s]{1,4}:? +$|^>+$/u;

/** The answer to what was typed at a prompt, as in a REPL: the lines between the echo and the next prompt. */
export function lineEditorText(start: TurnStart, firstPrompt: string): Extractor {
  const { prompt, promptHead } = start;

  /** The prompt that the turn began at is one whatever its shape, and so is its likeness. */
  function withoutNextPrompt(now: TurnNow): string[] {
    const { lines, cursorLine, cursor } = now;
    if (!cursor || cursorLine < lines.length - 1) return lines;
    const { before } = cursor;
    const isSecondPrompt = ONLY_SIGNS.test(before) && (!before.endsWith(prompt) || before[0] === prompt[0]);
    const isBack = [prompt, firstPrompt].some(
      (each) => isAlikePrompt(before, each) && before.endsWith(" ") === each.endsWith(" "),
    );
    if (isBack || isSecondPrompt) return withoutPrompt({ ...now, cursor: { before, place: "prompt" } }, promptHead);
    // Output that did not end its line stands before the prompt.
    const followsOutput = prompt.trim() !== "" && before.endsWith(prompt);
    return followsOutput
      ? [...lines.slice(0, cursorLine), before.slice(0, -prompt.length)]
      : withoutPrompt(now, promptHead);
  }

  return (now) => {
    // A line editor does not draw its old lines again, so after a `clear` all is new.
    const lines = now.wasWiped || now.isCut ? [] : start.lines;
    const input = now.hasEndedBlock ? start.input.replace(/\n?$/, "\n") : start.input;
    return newLines({ ...start, lines }, now, echoMatcher({ ...start, input }, now.cols), withoutNextPrompt);
  };
}
