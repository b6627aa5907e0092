import { KILL_GRACE_MS } from "@pstdio/contract";

/** Signals a program, gives it a moment to exit, then sends SIGKILL for whatever is left of its process group. */
export async function endProgram(
  signal: string,
  program: { kill(signal: string): Promise<void> | void; exitsWithin(ms: number): Promise<unknown> },
): Promise<void> {
  // A signal that fails or hangs on its way must not hold up the next step.
  const send = async (name: string): Promise<void> => program.kill(name);
  send(signal).catch(() => {});
  await program.exitsWithin(KILL_GRACE_MS);
  send("SIGKILL").catch(() => {});
}
