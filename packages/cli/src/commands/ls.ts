import type { SessionInfo } from "@pstdio/sdk/terminal";
import { stateOf } from "@pstdio/terminal-rules/session";
import { subcommand } from "../command.ts";
import { printJson, printTable, timeText } from "../print.ts";
import { withTerminal } from "../sessions.ts";

export const lsCommand = subcommand("ls", "List the sessions, newest first")
  .option("--json", "Print JSON")
  .action((options) =>
    withTerminal(options, async (terminal) => {
      const sessions = await terminal.listSessions();
      if (options.json) return printJson(sessions);
      const rows = [["ID", "STATE", "STARTED", "APP", "NAME", "COMMAND"], ...sessions.map(row)];
      // The column of names is there only when it has any.
      return printTable(sessions.some(({ name }) => name) ? rows : rows.map((cells) => cells.toSpliced(-2, 1)));
    }),
  );

function row(session: SessionInfo): string[] {
  const { id, createdAt, appId, name = "-", command } = session;
  return [id, stateOf(session) ?? "exited", timeText(createdAt), appId, name, command];
}
