import { isAlikePrompt, isSamePrompt } from "../screen/input-place.ts";
import type { ScreenSummary } from "../screen/summary.ts";
import type { Sample } from "./events.ts";
import type { DriverState } from "./state.ts";

/** Prompts that ask for nothing but the rest of an input. */
const CLEAR_CONTINUATION = /^ *(?:\.{3,}[:>]?|\+|\||-> ) +$|^ +(?:\.{3}>|->) $/;
const SHELL_PROMPT = /^[$#%] $/;

/**
 * Whether a program wants the rest of what was entered. Beside the usual signs, that shows as a prompt straight under the
 * input which is not the first one: it has no words, or the same words with other signs.
 */
export function isAtContinuation({ turn }: DriverState, { foreground }: Sample, summary: ScreenSummary): boolean {
  const { beforeCursor: prompt, upToCursor, isInterface, afterCursor } = summary;
  if (!prompt || isInterface || afterCursor.trim() || isSamePrompt(prompt, turn?.prompt)) return false;
  if (CLEAR_CONTINUATION.test(prompt)) return true;
  // The turn may have begun at this same prompt, with some text already typed after it.
  if (turn?.prompt?.startsWith(prompt)) return false;
  if (!turn?.prompt?.trim() || foreground?.name !== turn.before?.sample.foreground?.name) return false;
  // A debugger may explain its bare arrow on the lines between. Some programs only leave room for the first prompt.
  if (prompt === ">" || prompt === " ".repeat(turn.prompt.length)) return true;
  const lastInput = turn.input.trim().split("\n").at(-1)?.trim().slice(-20) ?? "";
  const isUnderInput = upToCursor.slice(0, -prompt.length).trimEnd().endsWith(lastInput) && /\S.* $|> ?$/.test(prompt);
  const hasSameWords = isAlikePrompt(prompt, turn.prompt) && !/[$%] $/.test(turn.prompt);
  return isUnderInput && !SHELL_PROMPT.test(prompt) && (!/\p{L}/u.test(prompt) || hasSameWords);
}
