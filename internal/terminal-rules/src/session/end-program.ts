import { KILL_GRACE_MS } from "@pstdio/contract";
import { pause, unlessAborted } from "@pstdio/plumbing/async";

/** Until its exit is known, a program is asked after this often, since the exit may be stuck behind unread output. */
const RUNNING_POLL_MS = 250;
/** After the exit, the first delay between questions. Children mostly die with their parent, so it starts short. */
const FIRST_POLL_MS = 2;
/** That delay doubles up to this, which is the most that the end of a group is noticed late. */
const LONGEST_POLL_MS = 100;

export interface EndingProgram {
  kill(signal: string): Promise<void> | void;
  /** Resolves to a truthy value at the program's exit, or to a falsy one after `ms`. */
  exitsWithin(ms: number): Promise<unknown>;
  /** As a channel's. Without it, the program's exit counts as the end of its group. */
  isGroupAlive?: (() => Promise<boolean>) | undefined;
}

/**
 * Signals a program, and waits until its process group is empty or the grace is over. SIGKILL follows either way, since
 * it is harmless to an empty group, and not every device can see all that is left.
 */
export async function endProgram(
  signal: string,
  program: EndingProgram,
  graceOver: AbortSignal = AbortSignal.timeout(KILL_GRACE_MS),
): Promise<void> {
  // A signal that fails or hangs on its way must not hold up the next step.
  const send = async (name: string): Promise<void> => program.kill(name);
  send(signal).catch(() => {});
  await untilGroupIsEmpty(program, graceOver);
  send("SIGKILL").catch(() => {});
}

/** Resolves when nothing is left of the program's process group, or when `signal` fires. */
export async function untilGroupIsEmpty(program: Omit<EndingProgram, "kill">, signal: AbortSignal): Promise<void> {
  // A device that fails to answer has not shown that the group is empty.
  const isAlive = async (): Promise<boolean | undefined> => program.isGroupAlive?.().catch(() => true);
  try {
    while (!(await unlessAborted(program.exitsWithin(RUNNING_POLL_MS), signal))) {
      if ((await unlessAborted(isAlive(), signal)) === false) return;
    }
    for (let ms = FIRST_POLL_MS; await unlessAborted(isAlive(), signal); ms = Math.min(2 * ms, LONGEST_POLL_MS)) {
      await pause(ms, signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
