import { realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { unlessThrown } from "@pstdio/plumbing/errors";
import { quote } from "shlex";
import { DEFAULT_STATE_DIR } from "../command.ts";
import { withTerminal } from "../sessions.ts";
import { DASHBOARD_APP } from "./frame-tokens.ts";

/** The words that run this command again. Under `npm start` or `npx`, it is not on the `PATH` of the person's shell. */
function ownCommand(): string[] {
  const script = realpathSync(process.argv[1] ?? "");
  const isOnPath = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .some((folder) => unlessThrown(() => realpathSync(join(folder, "pstdio-term"))) === script);
  return isOnPath ? ["pstdio-term"] : [process.execPath, script];
}

const quoted = (word: string): string =>
  process.platform === "win32" ? (word.includes(" ") ? `"${word}"` : word) : quote(word);

/** Says how many of the dashboard's shells have outlasted the server, and how to end them. It is empty if none has. */
export async function shellsLeft(stateDir: string): Promise<string> {
  const sessions = await withTerminal({ stateDir }, (terminal) => terminal.listSessions());
  const count = sessions.filter(({ appId, live }) => appId === DASHBOARD_APP && live).length;
  if (count === 0) return "";
  const [shells, them] = count === 1 ? ["1 shell is", "it"] : [`${count} shells are`, "them"];
  const folder = stateDir === DEFAULT_STATE_DIR ? [] : ["--state-dir", stateDir];
  const command = [...ownCommand(), "rm", "--app", DASHBOARD_APP, ...folder].map(quoted).join(" ");
  return `${shells} still running. Start the dashboard again to get ${them} back, or end ${them} with\n\n  ${command}`;
}
