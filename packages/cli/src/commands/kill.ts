import { subcommand } from "../command.ts";
import { findHere, withTerminal } from "../sessions.ts";

export const killCommand = subcommand("kill", "End sessions and delete their history")
  .argument("<id...>", "Each session's id, the start of its id, or its name")
  .option("--keep", "End the program but keep its history")
  .action((given, options) =>
    withTerminal(options, async (terminal) => {
      // All are found first, so that a mistake in one kills none.
      const ids: string[] = [];
      for (const prefix of given) ids.push(await findHere(terminal, prefix));
      for (const id of ids) {
        if (options.keep) await (await terminal.reattachSession(id))?.kill();
        else await terminal.killSession(id);
      }
    }),
  );
