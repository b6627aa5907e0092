import { once } from "node:events";
import { type Channel, type Output, pipeOutput } from "@pstdio/contract";
import { endProgram } from "@pstdio/contract/internal/session";
import { RpcError } from "@pstdio/rpc";
import { onAbort } from "@pstdio/rpc/internal/async";
import { quote } from "shlex";
import { untilMark } from "../remote/launch.ts";
import type { Connection } from "./connection.ts";
import { openSession, type RemoteSession, shellLine } from "./remote-session.ts";

interface ChannelParts {
  connection: Connection;
  session: RemoteSession;
  /** Unknown for the server's own shell, which can only be hung up. */
  pid: number | undefined;
  hasTerminal: boolean;
  endMark: Buffer | undefined;
  output: Output;
}

export function sshChannel({ connection, session, pid, hasTerminal, endMark, output }: ChannelParts): Channel {
  const release = connection.hold();
  let signalling = Promise.resolve();
  let forcedKill: "none" | "sent" | "owed" = "none";

  pipeOutput(endMark ? untilMark(session.output, endMark) : session.output, output).then(
    // The mark comes just ahead of the exit.
    () => onAbort(session.stopped, () => (session.failure ? output.fail(session.failure) : output.end(session.exit))),
    (error) => output.fail(error),
  );

  const kill = (group: number, signal: string): Promise<void> => {
    if (signal === "SIGKILL") forcedKill = "sent";
    const sent = signalling.then(() =>
      signalGroup(connection, group, signal).catch(() => {
        // The server has no session to spare, so the protocol's own request is all that is left for now.
        if (signal === "SIGKILL") forcedKill = "owed";
        if (!connection.lost.aborted) session.stream.signal(signal);
      }),
    );
    signalling = sent.catch(() => {});
    return sent;
  };

  // After a lost link there is nothing left to release.
  const unlessLost = (error: Error): void => {
    if (!connection.lost.aborted) throw error;
  };

  const end = async (): Promise<void> => {
    // Closing a channel leaves its program running, unless that has a terminal and dies of the hangup.
    if (pid !== undefined && forcedKill === "none" && !session.stopped.aborted) {
      await endProgram("SIGHUP", {
        kill: (signal) => kill(pid, signal),
        exitsWithin: async (ms) =>
          session.stopped.aborted ||
          once(session.stopped, "abort", { signal: AbortSignal.timeout(ms) }).catch(() => {}),
      });
    }
    await signalling;
    const closed = session.close();
    // The close has made room for a session. Some servers confirm it only when the program is dead.
    if (pid !== undefined && forcedKill === "owed") {
      await signalGroup(connection, pid, "SIGKILL").catch(unlessLost);
    }
    if (pid !== undefined) await connection.within("close the channel", closed).catch(unlessLost);
  };

  return {
    write: (bytes) => session.write(bytes),
    close: () => end().finally(release),
    ...(hasTerminal && { resize: async (cols: number, rows: number) => session.stream.setWindow(rows, cols, 0, 0) }),
    ...(pid !== undefined && { kill: (signal: string) => kill(pid, signal) }),
  };
}

/**
 * Signals a remote process group by running `kill` in a session of its own. OpenSSH ignores the protocol's signal
 * request once the group's leader has exited, and some versions ignore it for root.
 */
async function signalGroup(connection: Connection, pid: number, signal: string): Promise<void> {
  // To `kill`, 0 means its own group and 1 means every process.
  if (pid <= 1) throw new RpcError("unavailable", `Cannot signal the process group ${pid}`);
  const line = shellLine(`kill -s ${quote(signal.replace(/^SIG/, ""))} -- -${pid}`);
  const finished = openSession(connection, { line }).then((session) => {
    session.output.resume();
    return session.closed;
  });
  await connection.within("deliver a signal", finished);
}
