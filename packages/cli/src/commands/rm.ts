import { subcommand, UsageError } from "../command.ts";
import { endEach, withTerminal } from "../sessions.ts";

export const rmCommand = subcommand("rm", "Delete sessions with their history, and end any that still run")
  .argument("[id...]", "Each session's id, the start of its id, or its name")
  .option("--app <app>", "Delete every session of this app, as ls names it, except those in another host")
  .action((words, { app, stateDir }) => {
    if (words.length > 0 === (app !== undefined)) throw new UsageError("give either the ids of sessions, or --app");
    return withTerminal({ stateDir }, async (terminal) => {
      const listed = app === undefined ? [] : await terminal.listSessions();
      const ofApp = listed.filter(({ appId, elsewhere }) => appId === app && !elsewhere).map(({ id }) => id);
      // Someone who is clearing up may well mean a name's earlier holder, and a deletion cannot be undone.
      await endEach(terminal, [...words, ...ofApp], (id) => terminal.killSession(id), { everyHolder: true });
    });
  });
