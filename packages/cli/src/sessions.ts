import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { createTerminalClient, type SessionInfo, type TerminalApi, type TerminalHandle } from "@pstdio/sdk/terminal";
import { idMeant, type Lookup } from "@pstdio/terminal-rules/session";
import { CommandError, EXIT, UsageError } from "./command.ts";

const WHOLE_ID = /^[0-9a-f]{24}$/;
/** How many sessions are ended at a time, which is well below the calls that a guest may have in progress. */
const AT_ONCE = 16;

export const APP_ID = "pstdio-term";

/** For a `catch`, to give a failed call its exit code. */
export function withExitCode(error: unknown): never {
  if (isRpcError(error, "timeout")) throw new CommandError(EXIT.timeout, error.message);
  if (isRpcError(error, "closed")) throw new CommandError(EXIT.ended, error.message);
  throw error;
}

/** Runs one command as the user, on a host that lasts only as long as the command. */
export async function withTerminal<Result>(
  { stateDir }: { stateDir: string },
  use: (terminal: TerminalApi) => Promise<Result>,
): Promise<Result> {
  const { usersHost } = await import("./hosts.ts");
  const host = usersHost(stateDir);
  try {
    const { peer } = host.connect({ appId: APP_ID, capabilities: ["terminal", "background", "operator"] });
    return await use(createTerminalClient(peer).terminal);
  } catch (error) {
    return withExitCode(error);
  } finally {
    await host.dispose();
  }
}

export function noSuchSession(id: string): CommandError {
  return new CommandError(EXIT.noSession, `there is no session ${JSON.stringify(id)}; "pstdio-term ls" lists them`);
}

/** Like `idMeant`, with the command line's exit codes. */
export function idAmong(sessions: SessionInfo[], given = "", lookup?: Lookup): string {
  let id: string | undefined;
  try {
    id = idMeant(sessions, given, lookup);
  } catch (error) {
    throw isRpcError(error, "invalid")
      ? new UsageError(error.message)
      : new CommandError(EXIT.noSession, messageOf(error));
  }
  if (!id) throw noSuchSession(given);
  return id;
}

export async function findInfo(
  terminal: TerminalApi,
  given: string | undefined,
  lookup?: Lookup,
): Promise<SessionInfo> {
  const describe = (id: string): Promise<SessionInfo | null> => terminal.attachSession(id, { tailBytes: 0 });
  // A whole id needs no list, which takes long among thousands of sessions.
  const exact = given && WHOLE_ID.test(given) ? await describe(given) : null;
  if (exact) return exact;
  const id = idAmong(await terminal.listSessions(), given, lookup);
  const info = await describe(id);
  if (!info) throw noSuchSession(id);
  return info;
}

/** Like `findInfo`, for a command that needs the program itself, or its screen. */
async function findHere(terminal: TerminalApi, given: string | undefined, lookup?: Lookup): Promise<string> {
  const { id, elsewhere } = await findInfo(terminal, given, lookup);
  if (elsewhere) throw new Error(`session ${id} is running in another host on this state folder: use it there`);
  return id;
}

/** Ends several sessions together, so that their graces do not add up. A mistake in one word ends none. */
export async function endEach(
  terminal: TerminalApi,
  words: string[],
  end: (id: string) => Promise<void>,
  lookup?: Lookup,
): Promise<void> {
  const ids = new Set<string>();
  for (const given of words) ids.add(await findHere(terminal, given, lookup));
  const waiting = [...ids];
  const endNext = async (): Promise<void> => {
    for (let id = waiting.shift(); id; id = waiting.shift()) await end(id);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, endNext));
}

export async function findRunning(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findHere(terminal, prefix);
  const handle = await terminal.reattachSession(id);
  if (!handle) throw new CommandError(EXIT.ended, `the program of session ${id} has exited`);
  return handle;
}

/** A handle that can also read a session whose program has ended. */
export async function findSession(terminal: TerminalApi, prefix: string | undefined): Promise<TerminalHandle> {
  const id = await findHere(terminal, prefix, { onlyReads: true });
  const handle = await terminal.reattachSession(id, { includeEnded: true });
  if (!handle) throw noSuchSession(id);
  return handle;
}

/** For a `catch` on a call whose arguments came straight from the command line. */
export function invalidAsUsage(error: unknown): never {
  throw isRpcError(error, "invalid") ? new UsageError(error.message) : error;
}
