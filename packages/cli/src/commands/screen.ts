import { screenToSvg } from "@pstdio/sdk/terminal";
import { wholeNumber } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { print, printJson, printLines, warnOfGap } from "../print.ts";
import { invalidAsUsage } from "../sessions.ts";
import { askSession } from "../short-calls.ts";

export const screenCommand = sessionCommand("screen", "Print a session's screen as plain text")
  .option("--at <offset>", 'As it was at a seq from "log" or "read --json"', wholeNumber(0, Number.MAX_SAFE_INTEGER))
  .option("--scrollback", "Include the lines above the screen")
  .option("--svg", "Print a picture of it, in colour")
  .option("--json", "Print JSON")
  .action(async (id, { at, scrollback, svg, json, stateDir }) => {
    const screen = await askSession({ stateDir }, id, (handle) =>
      handle.getScreen({ at, scrollback, styles: svg }).catch(invalidAsUsage),
    );
    warnOfGap(screen);
    if (svg) return print(screenToSvg(screen));
    if (json) return printJson(screen);
    await printLines([...(screen.scrollback ?? []), ...screen.lines].join("\n").trimEnd());
  });
