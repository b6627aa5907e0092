import { subcommand } from "../command.ts";
import { endEach, withTerminal } from "../sessions.ts";

export const rmCommand = subcommand("rm", "Delete sessions with their history, and end any that still run")
  .argument("<id...>", "Each session's id, the start of its id, or its name")
  .action((words, options) =>
    withTerminal(options, (terminal) =>
      // Someone who is clearing up may well mean a name's earlier holder, and a deletion cannot be undone.
      endEach(terminal, words, (id) => terminal.killSession(id), { everyHolder: true }),
    ),
  );
