import type { ExecRecord } from "@pstdio/sdk/terminal";
import { outcomeText } from "@pstdio/terminal-rules/session";
import { subcommand } from "../command.ts";
import { printJson, printTable, timeText } from "../print.ts";
import { withTerminal } from "../sessions.ts";

export const execsCommand = subcommand("execs", "List the apps' exec calls and refused commands, oldest first")
  .option("--app <id>", "Only this app's")
  .option("--json", "Print JSON")
  .action(({ app, json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const records = (await terminal.execHistory()).filter(({ appId }) => appId === (app ?? appId));
      if (json) return printJson(records);
      return printTable([["TIME", "APP", "OUTCOME", "FOLDER", "COMMAND"], ...records.map(row)]);
    }),
  );

function row(record: ExecRecord): string[] {
  return [timeText(record.at), record.appId, outcomeText(record), record.cwd ?? "-", record.command];
}
