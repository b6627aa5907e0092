import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { Channel, Output } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import { endProgram } from "@pstdio/terminal-rules/session";
import { pipeRemoteOutput } from "../remote/output.ts";
import {
  askIfAlive,
  GROUP_FUNCTIONS,
  type RemoteProcess,
  saysAlive,
  signalForeground,
  signalName,
} from "../remote/process-group.ts";
import type { Connection } from "./connection.ts";
import { linger, openSession, type RemoteSession, shellLine } from "./remote-session.ts";

interface ChannelParts {
  connection: Connection;
  session: RemoteSession;
  /** The server's own shell has no known pid, so it can only be ended by hanging up. */
  process: RemoteProcess | undefined;
  hasTerminal: boolean;
  hasInputPipe: boolean;
  endMark: Buffer | undefined;
  output: Output;
}

export function sshChannel(parts: ChannelParts): Channel {
  const { connection, session, process, hasTerminal, hasInputPipe, endMark, output } = parts;
  const pid = process?.pid;
  const release = connection.hold();
  let signalling = Promise.resolve();
  // A SIGKILL that could not be sent is tried again after the close.
  let forcedKill: "none" | "sent" | "unsent" = "none";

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
        if (signal === "SIGKILL") forcedKill = "unsent";
        if (!connection.lost.aborted) session.stream.signal(signal);
      }),
    );
    signalling = sent.catch(() => {});
    return sent;
  };

  let asking: Promise<unknown> | undefined;
  const isGroupAlive = (leader: RemoteProcess): Promise<boolean> => {
    const answer = askDevice(leader);
    asking = answer.catch(() => {});
    return answer;
  };
  const askDevice = async (leader: RemoteProcess): Promise<boolean> => {
    await signalling;
    // No signal can reach the group over a lost link, so there is nothing to wait for.
    if (connection.lost.aborted) return false;
    return saysAlive(await runScript(connection, `${GROUP_FUNCTIONS}\n${askIfAlive(leader)}`), leader);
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
        isGroupAlive: process && (() => isGroupAlive(process)),
        exitsWithin: async (ms) =>
          session.stopped.aborted ||
          once(session.stopped, "abort", { signal: AbortSignal.timeout(ms) }).catch(() => {}),
      });
    }
    // A question that is still under way could take the session that closing frees.
    await Promise.all([signalling, asking]);
    if (!hasTerminal && session.exit && forcedKill === "none") return linger(connection, session);
    const closed = session.close();
    if (pid === undefined) return;
    const confirmed = (): Promise<void> => connection.within("close the channel", closed);
    // Closing frees a session in which to run `kill`. Some servers confirm a close only when the program is dead, so try
    // that first. OpenSSH frees the session only as it confirms, so try again then.
    const killGroup = (): Promise<void> => signalGroup(connection, pid, "SIGKILL");
    if (forcedKill === "unsent")
      await killGroup()
        .catch(() => confirmed().then(killGroup))
        .catch(unlessLost);
    await confirmed().catch(unlessLost);
  };

  return {
    write: (bytes) => session.write(bytes),
    close: () => end().finally(release),
    ...(hasInputPipe && { endInput: async () => session.endInput() }),
    ...(hasTerminal && { resize: async (cols: number, rows: number) => session.stream.setWindow(rows, cols, 0, 0) }),
    ...(process && { kill: (signal: string) => kill(process.pid, signal), isGroupAlive: () => isGroupAlive(process) }),
    ...(process &&
      hasTerminal && {
        signalForeground: (signal: string, onlyJob: boolean) =>
          signalForeground((script) => runScript(connection, script), process, signal, onlyJob),
      }),
  };
}

/**
 * Signals a remote process group by running `kill` in a session of its own. OpenSSH ignores the protocol's signal
 * request once the group's leader has exited, and some versions ignore it for root.
 */
async function signalGroup(connection: Connection, pid: number, signal: string): Promise<void> {
  await runScript(connection, `kill -s ${signalName(signal, pid)} -- -${pid}`);
}

/** Runs a script in a session of its own, and gives its output. */
function runScript(connection: Connection, script: string): Promise<string> {
  const finished = openSession(connection, { line: shellLine(script) }).then((session) => text(session.output));
  return connection.within("signal or inspect a program", finished);
}
