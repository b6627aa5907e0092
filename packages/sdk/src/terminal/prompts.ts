import { RpcError } from "@pstdio/rpc";
import { isFound, nameOf, patternOf } from "./conditions.ts";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";

export function sessionPrompts(session: SessionLink): Pick<TerminalHandle, "getPrompt" | "answerPrompt"> {
  const getPrompt: TerminalHandle["getPrompt"] = (options) => session.ask("terminal.prompt", {}, options?.signal);
  return {
    getPrompt,
    async answerPrompt(choice, options) {
      const pattern = patternOf(choice);
      if (!pattern) return session.send("terminal.answer", { index: choice as number }, options?.signal);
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
      // Send the option's text too, so that the host chooses nothing if the menu has changed since we read it.
      return session.send("terminal.answer", { index: shown.indexOf(option), option }, options?.signal);
    },
  };
}
