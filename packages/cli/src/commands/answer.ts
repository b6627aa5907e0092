import { sessionCommand, UsageError } from "../command.ts";
import { printLines } from "../print.ts";
import { invalidAsUsage } from "../sessions.ts";
import { sendInput } from "../short-calls.ts";

export const answerCommand = sessionCommand("answer", "Choose from the menu that a session is showing")
  .argument("[choices...]", "An option's text, or its index from 0. For tick boxes, all that are to be ticked")
  .option("--text", "Take a choice that is a number as an option's text")
  .option("--none", "Confirm a list of tick boxes with none ticked")
  .action(async (id, given, options) => {
    if ((given.length === 0) !== (options.none === true)) throw new UsageError("give a choice, or else --none");
    if (given.includes("")) throw new UsageError("the choice is empty");
    const choices = given.map((choice) => (/^\d+$/.test(choice) && !options.text ? Number(choice) : choice));
    await sendInput(options, id, async (handle) => {
      const [only] = choices;
      const answer =
        only !== undefined && choices.length === 1 ? handle.answerPrompt(only) : handle.answerPrompt(choices);
      const chosen = await answer.catch(invalidAsUsage);
      if (chosen === null) throw new Error("no menu is waiting, so nothing was sent");
      for (const text of [chosen].flat()) await printLines(text);
    });
  });
