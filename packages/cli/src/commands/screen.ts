import type { Command } from "../command.ts";
import { jsonOption, print, printJson } from "../print.ts";
import { withTerminal } from "../sessions/connect.ts";
import { endingOf } from "../sessions/ending.ts";
import { findId } from "../sessions/find.ts";

export const screenCommand: Command = {
  operands: ["<id>"],
  options: { scrollback: { help: "Include the lines above the screen" }, json: jsonOption },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const { operands, switches } = invocation;
      const id = await findId(terminal, operands[0]);
      const options = { scrollback: switches.has("scrollback") };
      const handle = await terminal.reattachSession(id);
      const screen = handle ? await handle.getScreen(options) : (await endingOf(terminal, id, options)).screen;
      if (switches.has("json")) return printJson(screen);
      const text = [...(screen.scrollback ?? []), ...screen.lines].join("\n").trimEnd();
      await print(text && `${text}\n`);
    }),
};
