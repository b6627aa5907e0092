import { setTimeout as pause } from "node:timers/promises";
import { type Channel, type Exit, type Output, pipeOutput } from "@pstdio/contract";
import { endProgram } from "@pstdio/contract/internal/session";
import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { RpcError } from "@pstdio/rpc";
import { untilMark } from "../remote/end-mark.ts";
import type { Launch, RemoteProcess } from "../remote/launch.ts";
import type { ExecEnd, ExecStream } from "./exec-stream.ts";
import type { Pod } from "./pod.ts";
import type { Signals } from "./signals.ts";

/** Kubernetes does not confirm a size, and input could overtake it on the way to the terminal. */
const RESIZE_MS = 50;
/** A program that a signal ends has this plus the signal's number as its code. The numbers are Linux's. */
const SIGNALLED = 128;
const SIGNAL_NUMBERS: Record<string, number> = {
  SIGHUP: 1,
  SIGINT: 2,
  SIGQUIT: 3,
  SIGABRT: 6,
  SIGKILL: 9,
  SIGUSR1: 10,
  SIGUSR2: 12,
  SIGPIPE: 13,
  SIGALRM: 14,
  SIGTERM: 15,
};

interface ChannelParts {
  pod: Pod;
  stream: ExecStream;
  launch: Launch;
  process: RemoteProcess;
  signals: Signals;
  output: Output;
}

export function podChannel({
  pod,
  stream,
  launch: { endMark, markSecret },
  process,
  signals,
  output,
}: ChannelParts): Channel {
  const sent = new Set<string>();
  let signalling: Promise<unknown> = Promise.resolve();
  let markedEnd: ExecEnd | undefined;
  let hasExited = false;
  const exited = stream.ended.then((end) => {
    hasExited ||= "code" in end;
  });

  async function exitOf(end: ExecEnd): Promise<Exit> {
    const signal = "code" in end && [...sent].find((name) => SIGNAL_NUMBERS[name] === end.code - SIGNALLED);
    if (signal) return { code: null, signal };
    // The programs of a pod that is deleted just seem to have been killed.
    const mayBeDeleted = "failure" in end || end.code > SIGNALLED;
    if (mayBeDeleted && (await pod.isDeleted()))
      throw new RpcError("failed", `Lost the program, because ${pod.label} was deleted`);
    if ("code" in end) return { code: end.code, signal: null };
    throw new RpcError("failed", `Lost the program in ${pod.label}: ${end.failure}`);
  }

  const noteStatus = (code: number): void => {
    [markedEnd, hasExited] = [{ code }, true];
  };
  pipeOutput(endMark ? untilMark(stream.output, endMark, noteStatus) : stream.output, output)
    .then(async () => output.end(await exitOf(markedEnd ?? (await stream.ended))))
    .catch((error) => output.fail(error));

  function kill(signal: string): Promise<void> {
    sent.add(signal);
    const sending = signals.send(process, signal);
    signalling = sending.catch(() => {});
    return sending;
  }

  async function close(): Promise<void> {
    // The exit is behind whatever output has not been read.
    stream.output.on("readable", () => stream.output.read());
    if (!hasExited && !sent.has("SIGKILL")) {
      await endProgram("SIGHUP", { kill, exitsWithin: (ms) => settlesWithin(systemClock, ms, exited) });
    }
    await signalling;
    stream.close();
  }

  async function resize(cols: number, rows: number): Promise<void> {
    await stream.resize(cols, rows);
    await pause(RESIZE_MS);
  }

  // A program with no terminal has no input.
  return endMark
    ? { write: async () => {}, kill, close }
    : { write: (bytes) => stream.write(bytes), resize, kill, close, markSecret };
}
