import { setTimeout as pause } from "node:timers/promises";
import type { Channel, Exit, Output } from "@pstdio/contract";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { RpcError } from "@pstdio/rpc";
import { endProgram } from "@pstdio/terminal-rules/session";
import type { Launched } from "../remote/launch.ts";
import { REMOTE_LINE_LIMIT } from "../remote/line-limit.ts";
import { discardOutput, pipeRemoteOutput } from "../remote/output.ts";
import type { ExecEnd, ExecStream } from "./exec-stream.ts";
import type { Pod } from "./pod.ts";
import type { Signals } from "./signals.ts";

/**
 * Kubernetes does not confirm a resize, and later input could reach the terminal first. So a resize waits this long.
 */
const RESIZE_MS = 50;
/** The longest that input waits to learn whether its program has exited. A slow server must not hold up a Ctrl-C. */
const EXIT_CHECK_MS = 1000;
/** Kubernetes reports a program that a signal has ended with this code plus the signal's number. */
const SIGNALLED = 128;
/** Linux's signals in the order of their numbers, from 1. The host's own system may number them differently. */
// biome-ignore format: ten to a line
const LINUX_SIGNALS = [
  "HUP", "INT", "QUIT", "ILL", "TRAP", "ABRT", "BUS", "FPE", "KILL", "USR1",
  "SEGV", "USR2", "PIPE", "ALRM", "TERM", "STKFLT", "CHLD", "CONT", "STOP", "TSTP",
  "TTIN", "TTOU", "URG", "XCPU", "XFSZ", "VTALRM", "PROF", "WINCH", "IO", "PWR",
  "SYS",
];

interface ChannelParts {
  pod: Pod;
  podUid: string | undefined;
  stream: ExecStream;
  launched: Launched;
  hasInputPipe: boolean;
  signals: Signals;
  output: Output;
}

export function podChannel({ pod, podUid, stream, launched, hasInputPipe, signals, output }: ChannelParts): Channel {
  const { process, endMark, markSecret } = launched;
  const sent = new Set<string>();
  const sentToForeground = new Set<string>();
  let signalling: Promise<unknown> = Promise.resolve();
  let markedEnd: ExecEnd | undefined;
  let hasExited = false;
  const exited = stream.ended.then((end) => {
    hasExited ||= "code" in end;
  });

  async function exitOf(end: ExecEnd): Promise<Exit> {
    const signal = "code" in end && `SIG${LINUX_SIGNALS[end.code - SIGNALLED - 1]}`;
    if (signal && (sent.has(signal) || sentToForeground.has(signal))) return { code: null, signal };
    // Kubernetes reports the programs of a deleted pod as killed, so ask whether the pod is still there.
    const mayBeDeleted = "failure" in end || end.code > SIGNALLED;
    if (mayBeDeleted && (await pod.isDeleted(podUid)))
      throw new RpcError("failed", `Lost the program, because ${pod.label} was deleted`);
    if ("code" in end) return { code: end.code, signal: null };
    throw new RpcError("failed", `Lost the program in ${pod.label}: ${end.failure}`);
  }

  const noteStatus = (code: number): void => {
    markedEnd = { code };
    hasExited = true;
  };
  pipeRemoteOutput(stream, endMark, output, noteStatus)
    .then(async () => output.end(await exitOf(markedEnd ?? (await stream.ended))))
    .catch((error) => output.fail(error));

  function kill(signal: string): Promise<void> {
    sent.add(signal);
    const sending = signals.send(process, signal);
    signalling = sending.catch(() => {});
    return sending;
  }

  async function isGroupAlive(): Promise<boolean> {
    return signals.isGroupAlive(process).catch(async () => !(await pod.isDeleted(podUid)));
  }

  async function signalForeground(signal: string, onlyJob: boolean): Promise<boolean> {
    // If this ends the program itself, its exit may arrive before the answer.
    if (!onlyJob) sentToForeground.add(signal);
    return signals.sendToForeground(process, signal, onlyJob);
  }

  async function close(): Promise<void> {
    // Discard the unread output, because the exit status arrives only after it.
    discardOutput(stream);
    if (!hasExited && !sent.has("SIGKILL")) {
      await endProgram("SIGHUP", { kill, isGroupAlive, exitsWithin: (ms) => settlesWithin(systemClock, ms, exited) });
    }
    await signalling;
    if (!markedEnd) return stream.close();
    stream.linger();
    // The shell is reading the rest of the command's input, and a background child may be too.
    if (hasInputPipe) void stream.endInput();
  }

  /**
   * Sends to a terminal, unless its program has exited. The server has then closed its socket, so anything more would
   * reset the connection and lose the output that is still unread. A program on pipes has a shell that outlasts it.
   */
  async function unlessExited(send: () => Promise<void>): Promise<void> {
    if (!hasExited && stream.isBehind) {
      const asked = signals.hasExited(process).then((answer) => {
        hasExited ||= answer;
      });
      await settlesWithin(systemClock, EXIT_CHECK_MS, asked);
    }
    if (!hasExited) await send();
  }

  async function resize(cols: number, rows: number): Promise<void> {
    await unlessExited(() => stream.resize(cols, rows));
    await pause(RESIZE_MS);
  }

  const write = (bytes: Uint8Array): Promise<void> =>
    endMark ? stream.write(bytes) : unlessExited(() => stream.write(bytes));
  const always = { kill, isGroupAlive, close };
  if (!endMark) return { ...always, write, resize, signalForeground, markSecret, lineLimit: REMOTE_LINE_LIMIT };
  return { ...always, ...(hasInputPipe ? { write, endInput: () => stream.endInput() } : { write: async () => {} }) };
}
