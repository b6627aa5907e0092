import type { Command } from "../command.ts";
import { findHere, withTerminal } from "../sessions.ts";

export const killCommand: Command = {
  operands: ["<id>..."],
  options: { keep: { help: "End the program but keep its history" } },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      // All are found first, so that a mistake in one kills none.
      const ids: string[] = [];
      for (const prefix of invocation.operands) ids.push(await findHere(terminal, prefix));
      for (const id of ids) {
        if (invocation.switches.has("keep")) await (await terminal.reattachSession(id))?.kill();
        else await terminal.killSession(id);
      }
    }),
};
