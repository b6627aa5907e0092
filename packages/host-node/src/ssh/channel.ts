import { once } from "node:events";
import type { Channel, Output } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { endProgram } from "@pstdio/terminal-rules/session";
import { quote } from "shlex";
import { pipeRemoteOutput } from "../remote/output.ts";
import type { Connection } from "./connection.ts";
import { openSession, type RemoteSession, shellLine } from "./remote-session.ts";

interface ChannelParts {
  connection: Connection;
  session: RemoteSession;
  /** The server's own shell has no known pid, so it can only be ended by hanging up. */
  pid: number | undefined;
  hasTerminal: boolean;
  hasInputPipe: boolean;
  endMark: Buffer | undefined;
  output: Output;
}

export function sshChannel(parts: ChannelParts): Channel {
  const { connection, session, pid, hasTerminal, hasInputPipe, endMark, output } = parts;
  const release = connection.hold();
  let signalling = Promise.resolve();
  // A SIGKILL is "owed" if it could not be sent, and is then sent again after the close.
  let forcedKill: "none" | "sent" | "owed" = "none";

  pipeRemoteOutput(session, endMark, output).then(
    // The end mark arrives just before the exit status, so wait for the status.
    () => onAbort(session.stopped, () => (session.failure ? output.fail(session.failure) : output.end(session.exit))),
    (error) => output.fail(error),
  );

  const kill = (group: number, signal: string): Promise<void> => {
    if (signal === "SIGKILL") forcedKill = "sent";
    const sent = signalling.then(() =>
      signalGroup(connection, group, signal).catch(() => {
        // The server has no session to spare for running `kill`, so fall back on the protocol's own signal request.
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
    // Closing a channel does not end its program, unless the program has a terminal and dies of the hangup.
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
    // Closing has freed a session in which to run `kill`. Do that before waiting, because some servers confirm a close
    // only when the program is dead.
    if (pid !== undefined && forcedKill === "owed") {
      await signalGroup(connection, pid, "SIGKILL").catch(unlessLost);
    }
    if (pid !== undefined) await connection.within("close the channel", closed).catch(unlessLost);
  };

  return {
    write: (bytes) => session.write(bytes),
    close: () => end().finally(release),
    ...(hasInputPipe && { endInput: async () => session.endInput() }),
    ...(hasTerminal && { resize: async (cols: number, rows: number) => session.stream.setWindow(rows, cols, 0, 0) }),
    ...(pid !== undefined && { kill: (signal: string) => kill(pid, signal) }),
  };
}

/**
 * Signals a remote process group by running `kill` in a session of its own. OpenSSH ignores the protocol's signal
 * request once the group's leader has exited, and some versions ignore it for root.
 */
async function signalGroup(connection: Connection, pid: number, signal: string): Promise<void> {
  // For `kill`, the group 0 is its own group, and the group 1 is every process.
  if (pid <= 1) throw new RpcError("unavailable", `Cannot signal the process group ${pid}`);
  const line = shellLine(`kill -s ${quote(signal.replace(/^SIG/, ""))} -- -${pid}`);
  const finished = openSession(connection, { line }).then((session) => {
    session.output.resume();
    return session.closed;
  });
  await connection.within("deliver a signal", finished);
}
