import { ignorable } from "@pstdio/plumbing/async";
import { type Peer, RpcError } from "@pstdio/rpc";
import { type ApprovalsApi, approvalsApi } from "./approvals.ts";
import { codingAgentArgs, whyTooOld } from "./coding-agent.ts";
import { createHandle } from "./create-handle.ts";
import { exec } from "./exec.ts";
import { Link } from "./link.ts";
import type { SpawnOptions } from "./spawn-options.ts";
import { storedSessions } from "./stored.ts";
import type { TerminalApi } from "./terminal-api.ts";
import type { TerminalHandle } from "./terminal-handle.ts";
import type { WhyExited } from "./waiting.ts";

/** A guest's terminal APIs, as `createTerminalClient` gives them. Disposing of the client closes it. */
export interface TerminalClient extends Disposable {
  /** Runs commands and drives programs. */
  readonly terminal: TerminalApi;
  /** Lists the commands that are waiting for the user's approval. */
  readonly approvals: ApprovalsApi;
  /**
   * Stops a reconnecting client, and closes its connection. If you passed in a peer, this does nothing and the peer is
   * yours to close. Sessions keep running.
   */
  close(): void;
}

/**
 * Creates the client for a guest that holds the `terminal` capability.
 *
 * Pass a peer, or a function that connects. Given a function, the client connects again when the connection drops or
 * goes silent, with a backoff from 25 ms to 5 s. Handlers then resume with nothing lost or repeated, views are redrawn,
 * and waits carry on. Other calls that were in flight reject with `closed`, and input is never sent twice. After 10
 * minutes without the host, each handle calls `onError` and then `onExit`.
 */
export function createTerminalClient(
  source: Peer | (() => Peer),
  settings: {
    /** Goes on reconnecting however long the host is away, as suits a page that a person leaves open. */
    keepTrying?: boolean;
  } = {},
): TerminalClient {
  const link = new Link(source, settings.keepTrying ? Infinity : undefined);

  async function start(
    what: { program: string } | { temporary: boolean | undefined },
    options: SpawnOptions = {},
    whyExited?: WhyExited,
  ): Promise<TerminalHandle | null> {
    // Node's own `spawn` takes arguments here, and they must not be dropped in silence.
    if (Array.isArray(options)) throw new RpcError("invalid", "Pass a program's arguments as { args: [...] }");
    const { args, cwd, cols, rows, env, busyWhen, profile, name, inMemory, signal } = options;
    const discard = (late: { id: string } | null): unknown => late && ignorable(link.call("terminal.kill", late));
    const params = { ...what, args, cwd, cols, rows, env, busyWhen, profile, name, inMemory };
    const started = await link.call("program" in what ? "terminal.spawn" : "terminal.spawnShell", params, {
      signal,
      discard,
    });
    return started && createHandle(link, started.id, { isNew: true, whyExited });
  }

  const close = (): void => link.close();
  return {
    terminal: {
      ...storedSessions(link),
      exec: (command, options) => exec(link, command, options),
      spawn: (program, options) => start({ program }, options),
      spawnShell: (options) => start({ temporary: options?.temporary }, options),
      spawnCodingAgent: async (agent, options = {}) =>
        start({ program: agent }, { ...options, args: codingAgentArgs(agent, options) }, (output) =>
          whyTooOld(agent, options, output),
        ),
    },
    approvals: approvalsApi(link),
    close,
    [Symbol.dispose]: close,
  };
}
