import { KILL_GRACE_MS } from "@pstdio/contract";
import { onExit } from "signal-exit";
import type { Program } from "../platform/platform.ts";

/** How often an exiting host looks whether its programs have gone, and so about what they delay it by. */
const EXIT_POLL_MS = 5;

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
  const stopHearing = onExit(killAll);
  const stopGuards = ["SIGINT", "SIGTERM", "SIGHUP"].map(spareOnceListeners);
  return () => {
    stopHearing();
    for (const stop of stopGuards) stop();
  };
}

/**
 * signal-exit ends the process if it finds no other listener. It would not find one that the app added with `once`, which
 * is removed as it runs. So this listener comes first, and stays to be counted only if there is such a one.
 */
function spareOnceListeners(signal: string): () => void {
  let returning: NodeJS.Immediate | undefined;
  const add = (): void => void process.prependListener(signal as NodeJS.Signals, guard);
  function guard(): void {
    if (process.rawListeners(signal).some((listener) => "listener" in listener)) return;
    process.off(signal, guard);
    returning = setImmediate(add);
  }
  add();
  return () => {
    clearImmediate(returning);
    process.off(signal, guard);
  };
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
