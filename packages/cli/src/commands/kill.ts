import { MAX_WAIT_MS } from "@pstdio/contract";
import { signalName, wholeNumber } from "../arguments.ts";
import { subcommand } from "../command.ts";
import { findHere, withTerminal } from "../sessions.ts";

/** How many sessions are ended at a time, which is well below the calls that a guest may have in progress. */
const AT_ONCE = 16;

export const killCommand = subcommand("kill", "End sessions and delete their history")
  .argument("<id...>", "Each session's id, the start of its id, or its name")
  .option("--keep", "End the program but keep its history")
  .option("--signal <name>", "The first signal (default: SIGHUP)", signalName)
  .option("--grace-ms <number>", "The time before SIGKILL (default: 5000)", wholeNumber(0, MAX_WAIT_MS))
  .action((given, options) =>
    withTerminal(options, async (terminal) => {
      // All are found first, so that a mistake in one kills none.
      const ids: string[] = [];
      for (const prefix of given) ids.push(await findHere(terminal, prefix));
      const { keep, signal, graceMs } = options;
      const end = async (id: string): Promise<void> => {
        if (keep || signal || graceMs !== undefined)
          await (await terminal.reattachSession(id))?.kill({ signal, graceMs });
        if (!keep) await terminal.killSession(id);
      };
      // They end together, so that their graces do not add up.
      const waiting = [...new Set(ids)];
      const endNext = async (): Promise<void> => {
        for (let id = waiting.shift(); id; id = waiting.shift()) await end(id);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, endNext));
    }),
  );
