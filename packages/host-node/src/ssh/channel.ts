import { once } from "node:events";
import type { Readable } from "node:stream";
import { type Channel, type Output, pipeOutput } from "@pstdio/contract";
import { endProgram } from "@pstdio/contract/internal/session";
import { RpcError } from "@pstdio/rpc";
import { onAbort } from "@pstdio/rpc/internal/async";
import { quote } from "shlex";
import type { Connection } from "./connection.ts";
import { shellLine } from "./launch.ts";
import { openSession, type RemoteSession } from "./remote-session.ts";

export interface ChannelParts {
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

/** The bytes of `source` before `mark`, or all of them. The mark's first byte must occur in it only once. */
async function* untilMark(source: Readable, mark: Buffer): AsyncGenerator<Uint8Array> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source.iterator({ destroyOnReturn: false })) {
    const bytes = Buffer.concat([held, chunk]);
    const found = bytes.indexOf(mark);
    const last = bytes.lastIndexOf(mark.subarray(0, 1));
    const mayBeCut = last >= 0 && bytes.subarray(last).equals(mark.subarray(0, bytes.length - last));
    const end = found >= 0 ? found : mayBeCut ? last : bytes.length;
    if (end > 0) yield bytes.subarray(0, end);
    if (found >= 0) return;
    held = bytes.subarray(end);
  }
  if (held.length > 0) yield held;
}
