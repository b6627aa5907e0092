import { screenToSvg } from "@pstdio/sdk/terminal";
import { sessionCommand } from "../command.ts";
import { print, printJson, printLines } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const screenCommand = sessionCommand("screen", "Print a session's screen as plain text")
  .option("--scrollback", "Include the lines above the screen")
  .option("--svg", "Print a picture of it, in colour")
  .option("--json", "Print JSON")
  .action((id, { scrollback, svg, json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const screen = await (await findSession(terminal, id)).getScreen({ scrollback, styles: svg });
      if (svg) return print(screenToSvg(screen));
      if (json) return printJson(screen);
      await printLines([...(screen.scrollback ?? []), ...screen.lines].join("\n").trimEnd());
    }),
  );
