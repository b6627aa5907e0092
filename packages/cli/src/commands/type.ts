import { sessionCommand } from "../command.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const typeCommand = sessionCommand("type", "Type text as keys")
  .argument("<text>", "The text to type")
  .action((id, text, options) =>
    withTerminal(options, async (terminal) => (await findRunning(terminal, id)).type(text)),
  );
