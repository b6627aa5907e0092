import { type Command, UsageError } from "../command.ts";
import { printLines } from "../print.ts";
import { findRunning, invalidAsUsage, withTerminal } from "../sessions.ts";

export const answerCommand: Command = {
  operands: ["<id>", "<choice>"],
  options: { text: { help: "Take a choice that is a number as an option's text, not as its index from 0" } },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const [id, choice] = invocation.operands;
      if (!choice) throw new UsageError("the choice is empty");
      const isIndex = /^\d+$/.test(choice) && !invocation.switches.has("text");
      const handle = await findRunning(terminal, id);
      const chosen = await handle.answerPrompt(isIndex ? Number(choice) : choice).catch(invalidAsUsage);
      if (chosen === null) throw new Error("no menu is waiting, so nothing was sent");
      await printLines(chosen);
    }),
};
