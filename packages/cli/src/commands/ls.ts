import type { SessionInfo } from "@pstdio/sdk/terminal";
import type { Command } from "../command.ts";
import { escapeControls } from "../escape-controls.ts";
import { jsonOption, print, printJson } from "../print.ts";
import { withTerminal } from "../sessions.ts";

const HEADINGS = ["ID", "STATE", "STARTED", "APP", "COMMAND"];

export const lsCommand: Command = {
  options: { json: jsonOption },

  run: (invocation) =>
    withTerminal(invocation, async (terminal) => {
      const sessions = await terminal.listSessions();
      await (invocation.switches.has("json") ? printJson(sessions) : print(table([HEADINGS, ...sessions.map(row)])));
    }),
};

function row({ id, live, elsewhere, createdAt, appId, command }: SessionInfo): string[] {
  const started = new Date(createdAt).toISOString().replace(/\.\d+/, "");
  return [id, live ? "running" : elsewhere ? "elsewhere" : "exited", started, appId, command].map(escapeControls);
}

function table(rows: string[][]): string {
  const widths = HEADINGS.slice(0, -1).map((_, x) => Math.max(...rows.map((cells) => cells[x]?.length ?? 0)));
  return rows.map((cells) => `${cells.map((cell, x) => cell.padEnd(widths[x] ?? 0)).join("  ")}\n`).join("");
}
