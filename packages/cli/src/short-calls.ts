// A host would only pass a call for a running session on to the keeper, so short commands call the keeper themselves.
// Whatever else they find, such as a session that has ended or a keeper of another version, they leave to a host.
import { dial, KeeperFolder } from "@pstdio/host-node/internal/keeper-client";
import type { Peer } from "@pstdio/rpc";
import { createTerminalClient, type TerminalHandle } from "@pstdio/sdk/terminal";
import type { Lookup } from "@pstdio/terminal-rules/session";
import { APP_ID, findInfo, findRunning, findSession, withExitCode, withTerminal } from "./sessions.ts";

/** The `buildName` of our own keeper. The build fills it in, because working it out needs every schema. */
declare const KEEPER_BUILD: string;

/** A host decides whether a slower keeper is stuck, and waits its full time for that. */
const GREETING_MS = 1000;

type Use<Result> = (handle: TerminalHandle) => Promise<Result>;

/** Sends input to a session's program, which must be running. */
export async function sendInput({ stateDir }: { stateDir: string }, given: string, send: Use<void>): Promise<void> {
  const kept = await findKept(stateDir, given);
  if (!kept) return withTerminal({ stateDir }, async (terminal) => send(await findRunning(terminal, given)));
  try {
    await send(kept.handle).catch(withExitCode);
  } finally {
    kept.keeper.close();
  }
}

/** Asks about a session, which may have ended. If the keeper goes meanwhile, `ask` is repeated on what is stored. */
export async function askSession<Result>(
  { stateDir }: { stateDir: string },
  given: string,
  ask: Use<Result>,
): Promise<Result> {
  const kept = await findKept(stateDir, given, { onlyReads: true });
  try {
    if (kept) return await ask(kept.handle);
  } catch (error) {
    if (!kept?.keeper.signal.aborted) withExitCode(error);
  } finally {
    kept?.keeper.close();
  }
  return withTerminal({ stateDir }, async (terminal) => ask(await findSession(terminal, given)));
}

/** Finds a session that is running in the keeper. It never fails, since a host gives the better account of a failure. */
async function findKept(
  stateDir: string,
  given: string,
  lookup?: Lookup,
): Promise<{ keeper: Peer; handle: TerminalHandle } | undefined> {
  const keeper = await dialOwnKeeper(stateDir).catch(() => undefined);
  if (!keeper) return undefined;
  const { terminal } = createTerminalClient(keeper);
  const handle = await findInfo(terminal, given, lookup)
    .then(({ id }) => terminal.reattachSession(id))
    .catch(() => null);
  return handle ? { keeper, handle } : void keeper.close();
}

function dialOwnKeeper(stateDir: string): Promise<Peer | undefined> {
  return dial(new KeeperFolder(stateDir), {
    grant: { appId: APP_ID, capabilities: ["terminal", "operator"] },
    signal: AbortSignal.timeout(GREETING_MS),
    willSpawn: false,
    onBuild(build) {
      if (build !== KEEPER_BUILD) throw new Error("it is of another version");
    },
    onDeath() {},
    listens: () => false,
  });
}
