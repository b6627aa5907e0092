import type { Command } from "../command.ts";
import { escapeControlsByLine } from "../escape-controls.ts";
import { print } from "../print.ts";
import { findInfo, noSuchSession, withTerminal } from "../sessions.ts";

export const exportCommand: Command = {
  operands: ["<id>"],
  options: {},

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const { id } = await findInfo(terminal, invocation.operands[0]);
      const write = (line: string): Promise<void> => print(escapeControlsByLine(line));
      if ((await terminal.exportSession(id, { write })) === null) throw noSuchSession(id);
    }),
};
