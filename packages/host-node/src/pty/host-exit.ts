import { isatty } from "node:tty";
import { KILL_GRACE_MS } from "@pstdio/contract";
import type { Program } from "../platform/platform.ts";

/** How often an exiting host looks whether its programs have gone, and so about what they delay it by. */
const EXIT_POLL_MS = 5;

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const running = new Map<Program, (() => void) | undefined>();
let stopWatching: (() => void) | undefined;

/** Kills the program if the host's process ends before it does, also by a signal. `cleanUp` follows either end. */
export function killAtHostExit(program: Program, cleanUp?: () => void): void {
  if (running.size === 0) stopWatching = watchExit();
  running.set(program, cleanUp);
  void program.exit.then(() => {
    running.delete(program);
    cleanUp?.();
    if (running.size === 0) stopWatching?.();
  });
}

function watchExit(): () => void {
  process.on("exit", killAll);
  const stops = ENDING_SIGNALS.map((signal) => beforeDeathBy(signal, killAll));
  return () => {
    process.off("exit", killAll);
    // A signal that has already come is heard in the loop's next turn, and would be lost with its listener.
    setImmediate(() => setImmediate(() => stops.map((stop) => stop())));
  };
}

/**
 * Calls back if `signal` is about to end the process, and then lets it. This listens only while nothing else does, so an
 * app's own handlers, and libraries that count them, behave as they would without it. The signal-exit package would
 * not do: it overlooks a handler added with `once`, and makes SIGXFSZ fatal, which Node ignores.
 */
function beforeDeathBy(signal: NodeJS.Signals, callback: () => void): () => void {
  let isStopped = false;
  function die(): void {
    stop();
    callback();
    // Node's own handler, which this one has displaced, would have put the app's terminal back.
    if (isatty(0) && process.stdin.isRaw) process.stdin.setRawMode(false);
    process.kill(process.pid, signal);
  }
  function standIn(): void {
    const listeners = process.listeners(signal);
    if (listeners.length === 0 && !isStopped) process.on(signal, die);
    else if (listeners.length > 1 && listeners.includes(die)) process.off(signal, die);
  }
  // Node tells of a new listener before it has added it.
  const standInSoon = (name: string | symbol): void => void (name === signal && process.nextTick(standIn));
  function stop(): void {
    isStopped = true;
    process.off("newListener", standInSoon).off("removeListener", standIn).off(signal, die);
  }
  (process as NodeJS.EventEmitter).on("newListener", standInSoon).on("removeListener", standIn);
  standIn();
  return stop;
}

/** The two steps of `endProgram`, but blocking, since no timer fires once the process is exiting. */
function killAll(): void {
  const programs = [...running.keys()];
  for (const program of programs) program.kill("SIGHUP");
  const deadline = performance.now() + KILL_GRACE_MS;
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  while (programs.some((program) => program.isAlive()) && performance.now() < deadline)
    Atomics.wait(neverSet, 0, 0, EXIT_POLL_MS);
  for (const program of programs) program.kill("SIGKILL");
  for (const cleanUp of running.values()) cleanUp?.();
}
