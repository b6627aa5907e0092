import type { Command } from "../command.ts";
import { jsonOption, print, printJson } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const screenCommand: Command = {
  operands: ["<id>"],
  options: { scrollback: { help: "Include the lines above the screen" }, json: jsonOption },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const { operands, switches } = invocation;
      const handle = await findSession(terminal, operands[0]);
      const screen = await handle.getScreen({ scrollback: switches.has("scrollback") });
      if (switches.has("json")) return printJson(screen);
      const text = [...(screen.scrollback ?? []), ...screen.lines].join("\n").trimEnd();
      await print(text && `${text}\n`);
    }),
};
