import { isRpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal";
import type { Session } from "./sessions.ts";
import { sessionText } from "./text.ts";

const isUnmet = (error: unknown): boolean => isRpcError(error, "timeout") || isRpcError(error, "closed");

/** Waits for the program to want input, and does not mind if it never does. */
export async function settle({ handle }: Session, timeoutMs: number, signal: AbortSignal): Promise<void> {
  await handle.waitFor({ input: true }, { timeoutMs, signal }).catch((error) => {
    if (!isUnmet(error)) throw error;
  });
}

/** Gives a wait that failed what is needed to go on: whether the program lives, its menu and its screen. */
export async function explained<Result>(session: Session, waiting: Promise<Result>): Promise<Result> {
  try {
    return await waiting;
  } catch (error) {
    if (!isUnmet(error)) throw error;
    const problem = messageOf(error).replace(/\. The screen shows:.*/s, "");
    const advice = isRpcError(error, "timeout")
      ? " The program was left running: call wait, or send ctrl+c with key."
      : "";
    throw new Error(`${problem}.${advice}\n${await sessionText(session)}`, { cause: error });
  }
}
