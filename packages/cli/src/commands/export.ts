import type { Command } from "../command.ts";
import { escapeControlsByLine } from "../escape-controls.ts";
import { print } from "../print.ts";
import { findId, noSuchSession, withTerminal } from "../sessions.ts";

export const exportCommand: Command = {
  operands: ["<id>"],
  options: {},

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const id = await findId(terminal, invocation.operands[0]);
      const recording = await terminal.exportSession(id);
      if (recording === null) throw noSuchSession(id);
      await print(escapeControlsByLine(recording));
    }),
};
