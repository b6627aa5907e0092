import type { Command } from "../command.ts";
import { harmlessLines } from "../harmless.ts";
import { print } from "../print.ts";
import { withTerminal } from "../sessions/connect.ts";
import { findId, noSuchSession } from "../sessions/find.ts";

export const exportCommand: Command = {
  operands: ["<id>"],
  options: {},

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const id = await findId(terminal, invocation.operands[0]);
      const recording = await terminal.exportSession(id);
      if (recording === null) throw noSuchSession(id);
      await print(harmlessLines(recording));
    }),
};
