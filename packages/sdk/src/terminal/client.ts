import type { ExecResult, ParamsOf } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";
import { ignorable } from "@pstdio/rpc/internal/async";
import { type ApprovalsApi, approvalsApi } from "./approvals.ts";
import {
  type CodingAgent,
  type CodingAgentOptions,
  codingAgentArgs,
  profileOf,
  withPlainReplies,
} from "./coding-agent.ts";
import { type ExecOptions, execOn } from "./exec.ts";
import { type TerminalHandle, terminalHandle } from "./handle.ts";
import { Link } from "./link.ts";
import { type StoredSessions, storedSessions } from "./stored.ts";

export interface SpawnOptions {
  /** Passed to the program as they are, with no shell. */
  args?: string[];
  /** `null` or absent means the host's default. */
  cwd?: string | null;
  /** The default is 80. */
  cols?: number;
  /** The default is 24. */
  rows?: number;
  /** Added to the program's environment. A spawn that has any always asks the user. */
  env?: Record<string, string>;
  /** Text that the program shows only while it works, on the screen or in its title, such as `"esc to interrupt"`. */
  busyWhen?: string[];
  /** A label, which lists show, and which the command line and MCP take in place of the id. */
  name?: string;
  /** Gives up on a spawn that is still being approved or started. It has no effect afterwards. */
  signal?: AbortSignal;
}

export interface ShellOptions extends SpawnOptions {
  /**
   * Keeps its history in memory only. It is killed and forgotten ten minutes after its last viewer has gone, and at once
   * when the app disposes of this guest or revokes it.
   */
  temporary?: boolean;
}

/** Runs commands and drives programs, for a guest that holds the `terminal` capability. */
export interface TerminalApi extends StoredSessions {
  /** Runs a shell command line to its end, with no terminal and no input. It resolves `null` if the user denied it. */
  exec(command: string, options?: ExecOptions): Promise<ExecResult | null>;
  /** Starts a program on a terminal. It resolves `null` if the user denied it. */
  spawn(program: string, options?: SpawnOptions): Promise<TerminalHandle | null>;
  /** Starts the user's shell. It is approved like that program, unless the guest also holds `terminal.session`. */
  spawnShell(options?: ShellOptions): Promise<TerminalHandle | null>;
  /** `spawn`, with the flags and the knowledge that it takes to drive this agent. */
  spawnCodingAgent(agent: CodingAgent, options?: CodingAgentOptions): Promise<TerminalHandle | null>;
}

export interface TerminalClient extends Disposable {
  readonly terminal: TerminalApi;
  readonly approvals: ApprovalsApi;
  /** Stops a reconnecting client and closes its peer. A peer that was passed in is its owner's to close. */
  close(): void;
}

/** The terminal API over a peer. Given a function that connects, it reconnects, and its handles carry on. */
export function createTerminalClient(source: Peer | (() => Peer)): TerminalClient {
  const link = new Link(source);

  async function start(
    what: Pick<ParamsOf<"terminal.spawn">, "program" | "agent"> | { temporary: true | undefined },
    options: SpawnOptions = {},
  ): Promise<TerminalHandle | null> {
    const { args, cwd, cols, rows, env, busyWhen, name, signal } = options;
    const discard = (late: { id: string } | null): unknown => late && ignorable(link.call("terminal.kill", late));
    const params = { ...what, args, cwd, cols, rows, env, busyWhen, name };
    const started = await link.call("program" in what ? "terminal.spawn" : "terminal.spawnShell", params, {
      signal,
      discard,
    });
    return started && terminalHandle(link, started.id, { isNew: true });
  }

  const close = (): void => link.close();
  return {
    terminal: {
      ...storedSessions(link),
      exec: execOn(link),
      spawn: (program, options) => start({ program }, options),
      spawnShell: (options) => start({ temporary: options?.temporary || undefined }, options),
      async spawnCodingAgent(agent, options = {}) {
        const args = codingAgentArgs(agent, options);
        const profile = profileOf(agent);
        const facts = { busyWhen: profile?.busyWhen, reportsStatus: profile?.reportsStatus };
        const handle = await start({ program: agent, agent: facts }, { ...options, args });
        return handle && withPlainReplies(handle, profile);
      },
    },
    approvals: approvalsApi(link),
    close,
    [Symbol.dispose]: close,
  };
}
