import { runInNewContext } from "node:vm";
import { sessionCommand } from "../command.ts";
import { escapeControlsByLine } from "../escape-controls.ts";
import { print } from "../print.ts";
import { findInfo, noSuchSession, withTerminal } from "../sessions.ts";

/** Left to itself, V8 lets 70 MiB of written pages pile up, and grows its young heap to match. */
const COLLECT_EVERY_CHARS = 1024 * 1024;

export const exportCommand = sessionCommand("export", "Print a session's history as an asciicast recording").action(
  (given, options) =>
    withTerminal(options, async (terminal) => {
      const { id } = await findInfo(terminal, given, { onlyReads: true });
      const { setFlagsFromString } = await import("node:v8");
      for (const flag of ["--expose-gc", "--semi-space-growth-factor=1"]) setFlagsFromString(flag);
      const collectGarbage = runInNewContext("gc");
      let uncollected = 0;
      const write = (line: string): Promise<void> => {
        uncollected += line.length;
        if (uncollected > COLLECT_EVERY_CHARS) {
          collectGarbage();
          uncollected = 0;
        }
        return print(escapeControlsByLine(line));
      };
      if ((await terminal.exportSession(id, { write })) === null) throw noSuchSession(id);
    }),
);
