import { screenToSvg } from "@pstdio/sdk/terminal";
import type { Command } from "../command.ts";
import { jsonOption, print, printJson, printLines } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const screenCommand: Command = {
  operands: ["<id>"],
  options: {
    scrollback: { help: "Include the lines above the screen" },
    svg: { help: "Print a picture of it, in colour" },
    json: jsonOption,
  },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const { operands, switches } = invocation;
      const handle = await findSession(terminal, operands[0]);
      const screen = await handle.getScreen({ scrollback: switches.has("scrollback"), styles: switches.has("svg") });
      if (switches.has("svg")) return print(screenToSvg(screen));
      if (switches.has("json")) return printJson(screen);
      const text = [...(screen.scrollback ?? []), ...screen.lines].join("\n").trimEnd();
      await printLines(text);
    }),
};
