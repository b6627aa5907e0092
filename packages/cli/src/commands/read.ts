import { Option } from "@commander-js/extra-typings";
import { MAX_READ_CHARS } from "@pstdio/contract";
import { wholeNumber } from "../arguments.ts";
import { sessionCommand } from "../command.ts";
import { follow } from "../follow.ts";
import { print, printJson, warnOfGap } from "../print.ts";
import { findSession, withTerminal } from "../sessions.ts";

export const readCommand = sessionCommand("read", "Print a session's output as plain text")
  .option("--since <offset>", "Start at the seq of an earlier read", wholeNumber(0, Number.MAX_SAFE_INTEGER), 0)
  .option("--max-chars <number>", "Print one page of at most this much", wholeNumber(1, MAX_READ_CHARS))
  .option("--json", "Print one page as { text, seq, truncated?, gap? }")
  .addOption(new Option("--follow", "Keep printing until the program exits").conflicts(["json", "maxChars"]))
  .action((id, { since, maxChars, json, stateDir, ...options }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const handle = await findSession(terminal, id);
      if (options.follow) return follow(handle, since);
      if (json) return printJson(await handle.read({ since, maxChars }));
      // The end is fixed first, so that a program that keeps printing cannot make this endless.
      const { seq: end } = await handle.read({ since: Number.MAX_SAFE_INTEGER });
      for (let at = since; at < end; ) {
        const page = await handle.read({ since: at, maxChars: maxChars ?? MAX_READ_CHARS });
        warnOfGap(page);
        await print(page.text);
        if (maxChars && page.truncated)
          return console.error(`pstdio-term: more follows; go on with --since ${page.seq}`);
        at = page.seq > at ? page.seq : end;
      }
    }),
  );
