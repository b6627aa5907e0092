import { sessionCommand, UsageError } from "../command.ts";
import { printLines } from "../print.ts";
import { findRunning, invalidAsUsage, withTerminal } from "../sessions.ts";

export const answerCommand = sessionCommand("answer", "Choose from the menu that a session is showing")
  .argument("<choice>", "An option's text, or its index from 0")
  .option("--text", "Take a choice that is a number as an option's text")
  .action((id, choice, options) =>
    withTerminal(options, async (terminal) => {
      if (!choice) throw new UsageError("the choice is empty");
      const isIndex = /^\d+$/.test(choice) && !options.text;
      const handle = await findRunning(terminal, id);
      const chosen = await handle.answerPrompt(isIndex ? Number(choice) : choice).catch(invalidAsUsage);
      if (chosen === null) throw new Error("no menu is waiting, so nothing was sent");
      await printLines(chosen);
    }),
  );
