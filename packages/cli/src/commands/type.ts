import type { Command } from "../command.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const typeCommand: Command = {
  operands: ["<id>", "<text>"],
  options: {},

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const [id, text = ""] = invocation.operands;
      await (await findRunning(terminal, id)).type(text);
    }),
};
