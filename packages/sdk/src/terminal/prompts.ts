import type { Prompt } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { isFound, nameOf, patternOf } from "./conditions.ts";
import type { InputOptions } from "./input.ts";
import type { SessionLink } from "./session-link.ts";

/** Reading and answering a program's menus. Both wait for earlier input to be taken and for drawing to finish. */
export interface SessionPrompts {
  /** The menu that the program is asking the user to choose from, or `null`. It sends nothing. */
  getPrompt(options?: InputOptions): Promise<Prompt | null>;
  /**
   * Chooses an option, and resolves its text. `choice` is its index in what `getPrompt` lists, or a string or RegExp that
   * fits exactly one; a string that is an option's whole text fits that one alone. With no menu it resolves `null`, and
   * any other choice is `invalid`; neither sends anything. If the highlight cannot be brought to the option, it rejects
   * with `failed` and confirms nothing. Await it before sending more input.
   */
  answerPrompt(choice: number | string | RegExp, options?: InputOptions): Promise<string | null>;
}

export function sessionPrompts(session: SessionLink): SessionPrompts {
  const getPrompt: SessionPrompts["getPrompt"] = (options) => session.watch("terminal.prompt", {}, options?.signal);
  return {
    getPrompt,
    async answerPrompt(choice, options) {
      const pattern = patternOf(choice);
      if (!pattern) return session.call("terminal.answer", { index: choice as number }, options?.signal);
      const shown = (await getPrompt(options))?.options;
      if (!shown) return null;
      const exact = shown.filter(
        (option) => typeof choice === "string" && option.toLowerCase() === choice.toLowerCase(),
      );
      const [option, ...others] = exact.length > 0 ? exact : shown.filter((each) => isFound(pattern, each));
      if (option === undefined || others.length > 0) {
        const fits = option === undefined ? "none" : others.length + 1;
        throw new RpcError(
          "invalid",
          `${nameOf(choice)} must fit exactly one option, and fits ${fits} of ${JSON.stringify(shown)}`,
        );
      }
      // With its text, so that nothing is chosen if the menu has changed since.
      return session.call("terminal.answer", { index: shown.indexOf(option), option }, options?.signal);
    },
  };
}
