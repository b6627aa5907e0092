import type { Channel, OpenRequest, Output, Provider } from "@pstdio/contract";
import { farKeeperOption, parse } from "@pstdio/contract/schemas";
import { onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { type Launch, planLaunch } from "../remote/launch.ts";
import { REMOTE_LINE_LIMIT } from "../remote/line-limit.ts";
import { sshChannel } from "./channel.ts";
import { Connection } from "./connection.ts";
import { loginMethods } from "./credentials.ts";
import { addressOf, type SshProviderOptions, settingsFrom } from "./options.ts";
import { openSession, shellLine } from "./remote-session.ts";

/** A provider for one user on one SSH server. */
export interface SshProvider extends Provider, AsyncDisposable {
  /** The device's name, in the form `ssh://user@host:port`. */
  readonly id: string;
  /**
   * Closes the connection, after which every open rejects with `closed`. Sessions that are still open fail, so dispose
   * of the host first.
   */
  dispose(): Promise<void>;
}

/**
 * Runs shells and programs on another machine. It needs the `ssh2` package. All sessions share one connection, which is
 * made at the first open and again after a loss or an unanswered probe. With no session open, it does not keep Node
 * running.
 *
 * A request with no `command`, `cwd` or `env` opens the server's own shell, so it also works on a router. Any other
 * request needs `/bin/sh` on the server. Its arguments are never expanded, and a relative `cwd` starts at the home
 * folder. The request travels in the session's input, so `ps` does not show `env`.
 *
 * An open rejects with `invalid` for a missing program or folder, `failed` for a refused connection or login, `busy` at
 * the server's `MaxSessions`, `unavailable` if the server gives no terminal or POSIX shell, and `timeout` if the
 * program does not start in time.
 *
 * - The server runs only a short launcher, so `env` does not depend on `AcceptEnv`, and Dropbear's limit of 9,000 bytes
 *   on a command does not apply.
 * - `known_hosts` may have hashed names, ports, wildcards and `@revoked` lines. Certificates and SHA-1 signatures are
 *   not supported.
 * - What the shell's start-up files print before the program starts is dropped.
 * - `kill()` runs `kill` in a second session. A job in a group of its own gets only the terminal's hangup, and so does
 *   the server's own shell.
 * - The provider cannot name the program in the foreground. `signal()` needs Linux on the server, and a session that is
 *   not the server's own shell.
 * - A reader that stops slows its program only after SSH's buffers of a few MiB have filled.
 * - A program without a terminal may keep running after a lost link.
 */
export function sshProvider(options: SshProviderOptions): SshProvider {
  const settings = settingsFrom(options);
  const methods = loginMethods(settings);
  let current: Connection | undefined;
  const connections = new Set<Connection>();
  let isDisposed = false;

  /** A new session does not wait on a silent connection. The sessions that are on it do, since it may recover. */
  function usableConnection(): Connection {
    if (current && !current.lost.aborted && !current.isSilent) return current;
    current?.retire();
    const connection = new Connection(settings, methods);
    connections.add(connection);
    onAbort(connection.lost, () => connections.delete(connection));
    current = connection;
    return connection;
  }

  const dispose = async (): Promise<void> => {
    isDisposed = true;
    for (const connection of connections) connection.drop("the provider was disposed");
  };

  return {
    id: `ssh://${addressOf(settings)}`,
    capabilities: ["terminal", "programs"],
    pipes: ["stdin", "stderr"],
    keeper: parse(farKeeperOption, options.keeper, "keeper"),
    dispose,
    [Symbol.asyncDispose]: dispose,
    async open(request, output, signal) {
      if (isDisposed) throw new RpcError("closed", "The SSH provider was disposed");
      signal.throwIfAborted();
      const launch = isPlainShell(request) ? undefined : planLaunch(request, { shellArgs: ["-l"] });
      const connection = usableConnection();
      const release = connection.hold();
      try {
        await unlessAborted(connection.ready, signal);
        return await openChannel(connection, request, launch, output);
      } finally {
        release();
      }
    },
  };
}

/** A request for a plain shell needs no script, so it also works on a device that has no POSIX shell. */
function isPlainShell({ command, cwd, env = {}, pty }: OpenRequest): boolean {
  return !command?.length && cwd === undefined && Object.keys(env).length === 0 && pty !== false;
}

/** This takes no abort signal, because the program may have started already, and only its channel can end it. */
async function openChannel(
  connection: Connection,
  request: OpenRequest,
  launch: Launch | undefined,
  output: Output,
): Promise<Channel> {
  const hasTerminal = request.pty !== false;
  const pty = { term: "xterm-256color", cols: request.cols, rows: request.rows, width: 0, height: 0 };
  const [hasInputPipe, keepsStderrApart] = [!!request.pipes?.includes("stdin"), request.pipes?.includes("stderr")];
  const opening = openSession(
    connection,
    launch ? { line: shellLine(launch.launcher), pty: hasTerminal ? pty : undefined, keepsStderrApart } : { pty },
  );
  const starting = opening.then(async (session) => ({ session, ...(await launch?.start(session)) }));
  try {
    const { session, process, endMark, markSecret } = await connection.within("start the program", starting);
    const channel = sshChannel({ connection, session, process, hasTerminal, hasInputPipe, endMark, output });
    return { ...channel, lineLimit: REMOTE_LINE_LIMIT, markSecret };
  } catch (error) {
    opening.then((session) => session.close()).catch(() => {});
    throw error;
  }
}
