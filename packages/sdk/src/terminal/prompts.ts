import { RpcError } from "@pstdio/rpc";
import { isFound, nameOf, patternOf } from "./conditions.ts";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";

type Choice = number | string | RegExp;

/** A list that shows this many options may have more. One of those may be the very text that a shown one contains. */
const PAGE_OPTIONS = 5;

/** The options whose whole text is `choice`. Case counts only where it tells two apart. */
function namedBy(choice: Choice, options: string[]): string[] {
  if (typeof choice !== "string") return [];
  const alike = options.filter((option) => option.toLowerCase() === choice.toLowerCase());
  return alike.includes(choice) ? alike.filter((option) => option === choice) : alike;
}

function fittedBy(choice: Choice, options: string[]): string[] {
  const pattern = patternOf(choice);
  if (!pattern) return typeof choice === "number" && options[choice] !== undefined ? [options[choice]] : [];
  // The keys of a question such as `[y,n,q]` stand for the options that it gives as words.
  const word = choice === "y" ? "Yes" : choice === "n" ? "No" : choice;
  const named = [choice, word].map((each) => namedBy(each, options)).find((found) => found.length > 0);
  return named ?? options.filter((option) => isFound(pattern, option));
}

function onlyFit(choice: Choice, options: string[]): string {
  const [option, ...others] = fittedBy(choice, options);
  if (option !== undefined && others.length === 0) return option;
  const fits = option === undefined ? "none" : others.length + 1;
  throw new RpcError(
    "invalid",
    `${nameOf(choice)} must fit exactly one option, and fits ${fits} of ${JSON.stringify(options)}`,
  );
}

export function sessionPrompts(session: SessionLink): Pick<TerminalHandle, "getPrompt" | "answerPrompt"> {
  const getPrompt: TerminalHandle["getPrompt"] = (options) => session.ask("terminal.prompt", {}, options?.signal);

  async function answerPrompt(given: Choice | readonly Choice[], options?: { signal?: AbortSignal }) {
    const signal = options?.signal;
    const isList = Array.isArray(given);
    if (!isList && !patternOf(given)) return session.send("terminal.answer", { index: given as number }, signal);
    const shown = (await getPrompt(options))?.options;
    if (!shown) return null;

    const choices = (isList ? given : [given]) as Choice[];
    const searches = choices.filter((choice) => patternOf(choice) && namedBy(choice, shown).length === 0);
    const parts = searches.filter((choice) => typeof choice === "string");
    const scroll =
      searches.some((choice) => fittedBy(choice, shown).length === 0) ||
      (parts.length > 0 && shown.length >= PAGE_OPTIONS);
    // A part of a text may also be an option of its own, which was read as the rest of a wrapped one.
    const all = scroll || parts.length > 0 ? await session.send("terminal.options", { scroll }, signal) : shown;
    if (!all) return null;

    // The host gets the texts, so that it chooses nothing if the menu has changed since we read it.
    const texts = choices.map((choice) => onlyFit(choice, searches.includes(choice) ? all : shown));
    if (isList) return session.send("terminal.answer", { options: texts }, signal);
    const option = texts[0] as string;
    return session.send(
      "terminal.answer",
      all === shown ? { index: shown.indexOf(option), option } : { option },
      signal,
    );
  }
  return { getPrompt, answerPrompt: answerPrompt as TerminalHandle["answerPrompt"] };
}
