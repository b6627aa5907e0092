import type { SessionInfo, TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { CommandError, EXIT, UsageError } from "../command.ts";

export function noSuchSession(id: string): CommandError {
  return new CommandError(EXIT.noSession, `there is no session ${JSON.stringify(id)}; "pstdio-term ls" lists them`);
}

/** The one session whose id starts with `prefix`. */
export function idAmong(sessions: SessionInfo[], prefix: string | undefined): string {
  // An unset variable in a script must not stand for the only session.
  if (!prefix) throw new UsageError("the session's id is empty");
  const ids = sessions.map(({ id }) => id).filter((id) => id.startsWith(prefix));
  if (ids.length > 1) throw new UsageError(`${JSON.stringify(prefix)} could be any of ${ids.join(", ")}`);
  if (!ids[0]) throw noSuchSession(prefix);
  return ids[0];
}

export async function findId(terminal: TerminalApi, prefix: string | undefined): Promise<string> {
  return idAmong(await terminal.listSessions(), prefix);
}

export async function findRunning(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findId(terminal, prefix);
  const handle = await terminal.reattachSession(id);
  if (!handle) throw new CommandError(EXIT.ended, `the program of session ${id} has exited`);
  return handle;
}
