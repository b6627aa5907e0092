import { KILL_GRACE_MS } from "@pstdio/contract";
import type { Pty } from "../platform/platform.ts";

/** How often an exiting host looks whether its programs have gone, and so about what they delay it by. */
const EXIT_POLL_MS = 5;

const running = new Set<Pty>();

/** Kills the program if the host's process exits before it does. */
export function killAtHostExit(pty: Pty): void {
  if (running.size === 0) process.on("exit", killAll);
  running.add(pty);
  void pty.exit.then(() => {
    running.delete(pty);
    if (running.size === 0) process.off("exit", killAll);
  });
}

/** The two steps of `endProgram`, but blocking, since no timer fires once the process is exiting. */
function killAll(): void {
  const ptys = [...running];
  for (const pty of ptys) pty.kill("SIGHUP");
  const deadline = performance.now() + KILL_GRACE_MS;
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  while (ptys.some((pty) => pty.isAlive()) && performance.now() < deadline) Atomics.wait(neverSet, 0, 0, EXIT_POLL_MS);
  for (const pty of ptys) pty.kill("SIGKILL");
}
