import { constants } from "node:os";
import { isatty } from "node:tty";
import { isMainThread } from "node:worker_threads";
import { SHORT_KILL_GRACE_MS } from "@pstdio/contract";
import { reapOrphans } from "../platform/child-exits.ts";
import type { Program } from "../platform/platform.ts";
import { guardGroups } from "../platform/worker-guard.ts";

/** An exiting host checks this often whether its programs have ended, so they delay its exit by about this much. */
const EXIT_POLL_MS = 5;

const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

const running = new Set<{ program: Program; cleanUp: (() => void) | undefined }>();
let stopWatching: (() => void) | undefined;
let isInit = false;

/**
 * Takes on the duties of process 1, if the host is that, as in a container. Orphans become its children, and the kernel
 * drops the signals that it does not handle, so it listens for them even while it has no programs.
 */
export function actAsInit(): void {
  if (isInit || process.pid !== 1 || process.platform !== "linux" || !isMainThread) return;
  isInit = true;
  watchExit();
  reapOrphans();
}

/** Kills the program if the host's process exits first or dies of a signal. `cleanUp` runs when either of them ends. */
export function killAtHostExit(program: Program, cleanUp?: () => void): void {
  void program.exit.then(killGroupAtHostExit(program, cleanUp));
}

/** Like `killAtHostExit`, but it lasts past the program's own exit, until the function that it returns is called. */
export function killGroupAtHostExit(program: Program, cleanUp?: () => void): () => void {
  if (running.size === 0 && !isInit) stopWatching = watchExit();
  const entry = { program, cleanUp };
  running.add(entry);
  tellGuard();
  return () => {
    if (!running.delete(entry)) return;
    tellGuard();
    cleanUp?.();
    if (running.size === 0) stopWatching?.();
  };
}

function tellGuard(): void {
  guardGroups(Array.from(running, ({ program }) => program.pid));
}

function watchExit(): () => void {
  process.on("exit", killAll);
  const stops = ENDING_SIGNALS.map((signal) => beforeDeathBy(signal, killAll));
  return () => {
    process.off("exit", killAll);
    // A signal that has already arrived is delivered in the event loop's next turn. Keep the listeners until then, or
    // it would be lost.
    setImmediate(() => setImmediate(() => stops.map((stop) => stop())));
  };
}

/**
 * Calls back if `signal` is about to end the process, and then lets the process die of it. This listens only while
 * nothing else does, so an app's own handlers, and libraries that count handlers, behave as they would without it.
 *
 * The signal-exit package would not do: it overlooks a handler that was added with `once`, and it makes SIGXFSZ fatal,
 * which Node ignores.
 */
function beforeDeathBy(signal: NodeJS.Signals, callback: () => void): () => void {
  let isStopped = false;
  function die(): void {
    stop();
    callback();
    // Take the app's terminal out of raw mode, as Node's default handler would have done.
    if (isatty(0) && process.stdin.isRaw) process.stdin.setRawMode(false);
    // Process 1 cannot die of its own signal, so it exits with the code that a shell would report.
    if (process.pid === 1) process.exit(128 + constants.signals[signal]);
    process.kill(process.pid, signal);
  }
  function standIn(): void {
    const listeners = process.listeners(signal);
    if (listeners.length === 0 && !isStopped) process.on(signal, die);
    else if (listeners.length > 1 && listeners.includes(die)) process.off(signal, die);
  }
  // Node emits "newListener" before it has added the listener, so wait a tick.
  const standInSoon = (name: string | symbol): void => void (name === signal && process.nextTick(standIn));
  function stop(): void {
    isStopped = true;
    process.off("newListener", standInSoon).off("removeListener", standIn).off(signal, die);
  }
  (process as NodeJS.EventEmitter).on("newListener", standInSoon).on("removeListener", standIn);
  standIn();
  return stop;
}

/** Takes the same two steps as `endProgram`, but blocks, because no timer fires once the process is exiting. */
function killAll(): void {
  const programs = [...new Set(Array.from(running, ({ program }) => program))];
  for (const program of programs) program.kill("SIGHUP");
  const deadline = performance.now() + SHORT_KILL_GRACE_MS;
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  while (programs.some((program) => program.isAlive()) && performance.now() < deadline)
    Atomics.wait(neverSet, 0, 0, EXIT_POLL_MS);
  for (const program of programs) program.kill("SIGKILL");
  for (const { cleanUp } of running) cleanUp?.();
  running.clear();
  if (programs.length > 0) tellGuard();
}
