import { KILL_GRACE_MS } from "@pstdio/contract";
import type { Program } from "../platform/platform.ts";

/** How often an exiting host looks whether its programs have gone, and so about what they delay it by. */
const EXIT_POLL_MS = 5;

const running = new Map<Program, (() => void) | undefined>();

/** Kills the program if the host's process exits before it does. `cleanUp` follows either end. */
export function killAtHostExit(program: Program, cleanUp?: () => void): void {
  if (running.size === 0) process.on("exit", killAll);
  running.set(program, cleanUp);
  void program.exit.then(() => {
    running.delete(program);
    cleanUp?.();
    if (running.size === 0) process.off("exit", killAll);
  });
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
