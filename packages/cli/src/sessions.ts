import { createNodeHost } from "@pstdio/host-node";
import { isRpcError } from "@pstdio/rpc";
import { createTerminalClient, type SessionInfo, type TerminalApi, type TerminalHandle } from "@pstdio/sdk/terminal";
import { CommandError, EXIT, UsageError } from "./command.ts";
import { logger } from "./logger.ts";

const WHOLE_ID = /^[0-9a-f]{24}$/;
/** A shorter name, such as `db`, starts some other session's id by chance, and must not reach that session. */
const SURE_PREFIX_CHARS = 4;

/** Runs one command as the user, on a host that lasts only as long as the command. */
export async function withTerminal<Result>(
  { stateDir }: { stateDir: string },
  use: (terminal: TerminalApi) => Promise<Result>,
): Promise<Result> {
  const host = createNodeHost({
    stateDir,
    logger,
    env: "inherit",
    // This host's only guest runs what the user has just typed.
    approver: async () => "once",
  });
  try {
    const { peer } = host.connect({ appId: "pstdio-term", capabilities: ["terminal", "background", "operator"] });
    return await use(createTerminalClient(peer).terminal);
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

/** The one session whose id starts with `given`, or else the one that has it as its name. */
export function idAmong(sessions: Pick<SessionInfo, "id" | "name">[], given: string | undefined): string {
  // An unset variable in a script must not stand for the only session.
  if (!given) throw new UsageError("the session's id is empty");
  const byId = sessions.filter(({ id }) => id.startsWith(given));
  const byName = sessions.filter(({ name }) => name === given);
  const idWins = byId.length > 0 && given.length >= SURE_PREFIX_CHARS;
  const ids = [...new Set(idWins ? byId : [...byId, ...byName])].map(({ id }) => id);
  const problem = byId.length > 0 ? "could be any of" : "is a name that is shared by";
  if (ids.length > 1) throw new UsageError(`${JSON.stringify(given)} ${problem} ${ids.join(", ")}`);
  if (!ids[0]) throw noSuchSession(given);
  return ids[0];
}

/** A whole id needs no list, which takes long among thousands of sessions. */
export async function findInfo(terminal: TerminalApi, prefix: string | undefined): Promise<SessionInfo> {
  const id = prefix && WHOLE_ID.test(prefix) ? prefix : idAmong(await terminal.listSessions(), prefix);
  const info = await terminal.attachSession(id, { tailBytes: 0 });
  if (!info) throw noSuchSession(id);
  return info;
}

/** Like `findInfo`, for a command that needs the program itself, or its screen. */
export async function findHere(terminal: TerminalApi, prefix: string | undefined): Promise<string> {
  const { id, elsewhere } = await findInfo(terminal, prefix);
  if (elsewhere) throw new Error(`session ${id} is running in another host on this state folder: use it there`);
  return id;
}

export async function findRunning(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findHere(terminal, prefix);
  const handle = await terminal.reattachSession(id);
  if (!handle) throw new CommandError(EXIT.ended, `the program of session ${id} has exited`);
  return handle;
}

/** A handle that can also read a session whose program has ended. */
export async function findSession(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findHere(terminal, prefix);
  const handle = await terminal.reattachSession(id, { includeEnded: true });
  if (!handle) throw noSuchSession(id);
  return handle;
}

/** The word for a session whose program has not ended. */
export function stateOf({ live, elsewhere }: SessionInfo): "running" | "elsewhere" | undefined {
  return live ? "running" : elsewhere ? "elsewhere" : undefined;
}

/** For a `catch` on a call whose arguments came straight from the command line. */
export function invalidAsUsage(error: unknown): never {
  throw isRpcError(error, "invalid") ? new UsageError(error.message) : error;
}
