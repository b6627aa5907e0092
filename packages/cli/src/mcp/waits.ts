import { setTimeout as pause } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { MCP_MATCH_TIMEOUT_MS } from "@pstdio/contract";
import { screenText } from "@pstdio/contract/internal/screen";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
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

/** Too short for a model to notice, and long enough to cost nothing. */
const LOOK_EVERY_MS = 100;

function matches(pattern: RegExp, text: string): boolean {
  try {
    return runInNewContext("pattern.test(text)", { pattern, text }, { timeout: MCP_MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new Error("The regular expression takes too long to match. Simplify it, or use text.", { cause });
  }
}

/** Like `waitFor({ text })`, which would run a RegExp with no way to stop one that backtracks for ever. */
export async function waitForPattern(
  session: Session,
  source: string,
  { timeoutMs, signal }: { timeoutMs: number; signal: AbortSignal },
): Promise<void> {
  const pattern = new RegExp(source, "m");
  const deadline = performance.now() + timeoutMs;
  for (let tried: string | undefined; ; ) {
    const hadExited = session.exit !== undefined;
    const text = screenText(await session.handle.getScreen());
    if (text !== tried && matches(pattern, text)) return;
    tried = text;
    if (hadExited) throw new RpcError("closed", `The program exited while waiting for ${pattern}`);
    if (performance.now() >= deadline) throw new RpcError("timeout", `Waited ${timeoutMs} ms for ${pattern}`);
    await pause(LOOK_EVERY_MS, undefined, { signal });
  }
}
