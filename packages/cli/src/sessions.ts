import { createNodeHost } from "@pstdio/host-node";
import { isRpcError } from "@pstdio/rpc";
import { createTerminalClient, type SessionInfo, type TerminalApi, type TerminalHandle } from "@pstdio/sdk/terminal";
import { CommandError, EXIT, type Invocation, UsageError } from "./command.ts";
import { logger } from "./logger.ts";

/** Runs one command as the user, on a host that lasts only as long as the command. */
export async function withTerminal(
  { stateDir }: Invocation,
  use: (terminal: TerminalApi) => Promise<void>,
): Promise<void> {
  const host = createNodeHost({
    stateDir,
    logger,
    // This host's only guest runs what the user has just typed.
    approver: async () => "once",
  });
  try {
    const { peer } = host.connect({ appId: "pstdio-term", capabilities: ["terminal", "background", "operator"] });
    await use(createTerminalClient(peer).terminal);
  } catch (error) {
    if (isRpcError(error, "timeout")) throw new CommandError(EXIT.timeout, error.message);
    if (isRpcError(error, "closed")) throw new CommandError(EXIT.ended, error.message);
    throw error;
  } finally {
    await host.dispose();
  }
}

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

/** A handle that can also read a session whose program has ended. */
export async function findSession(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findId(terminal, prefix);
  const handle = await terminal.reattachSession(id, { includeEnded: true });
  if (!handle) throw noSuchSession(id);
  return handle;
}
