import type { Command } from "../command.ts";
import { idAmong, withTerminal } from "../sessions.ts";

export const killCommand: Command = {
  operands: ["<id>..."],
  options: { keep: { help: "End the program but keep its history" } },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const sessions = await terminal.listSessions();
      // All are found first, so that a mistake in one kills none.
      for (const id of invocation.operands.map((prefix) => idAmong(sessions, prefix))) {
        if (invocation.switches.has("keep")) await (await terminal.reattachSession(id))?.kill();
        else await terminal.killSession(id);
      }
    }),
};
