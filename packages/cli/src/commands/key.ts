import type { Command } from "../command.ts";
import { findRunning, invalidAsUsage, withTerminal } from "../sessions.ts";

export const keyCommand: Command = {
  operands: ["<id>", "<key>..."],
  options: {},

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const [id, ...keys] = invocation.operands;
      const handle = await findRunning(terminal, id);
      for (const key of keys) await handle.key(key).catch(invalidAsUsage);
    }),
};
