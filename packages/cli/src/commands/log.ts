import type { TimelineEntry } from "@pstdio/sdk/terminal";
import { actorText } from "@pstdio/terminal-rules/session";
import { sessionCommand } from "../command.ts";
import { printJson, printTable, timeText } from "../print.ts";
import { findInfo, noSuchSession, withTerminal } from "../sessions.ts";
import { TimelinePages } from "../timeline-pages.ts";

export const logCommand = sessionCommand("log", "List who did what to a session, oldest first")
  .option("--json", "Print JSON")
  .action((given, { json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const { id } = await findInfo(terminal, given, { onlyReads: true });
      const handle = await terminal.reattachSession(id, { includeEnded: true });
      if (!handle) throw noSuchSession(id);
      const pages = new TimelinePages(handle);
      await pages.update();
      const { entries, isTruncated } = pages;
      if (isTruncated) console.error("pstdio-term: some entries are no longer stored");
      if (json) return printJson(entries);
      return printTable([["TIME", "SEQ", "BY", "KIND", "EXIT", "TEXT"], ...entries.map(row)]);
    }),
  );

function row({ at, seq, by, kind, exitCode, text = "-" }: TimelineEntry): string[] {
  return [timeText(at), `${seq}`, actorText(by), kind, `${exitCode ?? "-"}`, text];
}
