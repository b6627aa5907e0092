import { setTimeout as pause } from "node:timers/promises";
import { runInNewContext } from "node:vm";
import { MCP_MATCH_TIMEOUT_MS } from "@pstdio/contract";
import { childController } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { screenText, transcriptSearch } from "@pstdio/terminal-rules/screen";
import { news } from "./news.ts";
import type { Session } from "./sessions.ts";
import { joined } from "./text.ts";

/** Too short for a model to notice, and long enough to cost nothing. */
const LOOK_EVERY_MS = 100;
/** Enough of the line with a match to know it by. */
const MATCH_CHARS = 200;

const isUnmet = (error: unknown): boolean => isRpcError(error, "timeout") || isRpcError(error, "closed");

/** Waits for the program to want input, and does not mind if it never does. */
export async function settle({ handle }: Session, timeoutMs: number, signal: AbortSignal): Promise<void> {
  await handle.waitFor({ input: true }, { timeoutMs, signal }).catch((error) => {
    if (!isUnmet(error)) throw error;
  });
}

/** Gives a wait that failed what is needed to go on: whether the program lives, its menu and its new output. */
export async function explained<Result>(session: Session, waiting: Promise<Result>): Promise<Result> {
  try {
    return await waiting;
  } catch (error) {
    const isAtMenu = isRpcError(error) && error.reason === "menu";
    if (!isAtMenu && !isUnmet(error)) throw error;
    // The cause is the problem alone, without the SDK's advice and its copy of the screen.
    const problem = messageOf(Object(error).cause ?? error);
    const leftRunning = isRpcError(error, "timeout")
      ? " The program was left running: call wait, or send ctrl+c with key."
      : "";
    const advice = isAtMenu ? " Choose with answer." : leftRunning;
    throw new Error(joined(`${problem}.${advice}`, await news(session)), { cause: error });
  }
}

/**
 * Waits for a text or a pattern, on the screen or in the output after `since`, and gives the line that has it. `waitFor`
 * would run a RegExp with no way to stop one that backtracks for ever.
 */
export async function waitForText(
  session: Session,
  wanted: string | RegExp,
  { since, timeoutMs, signal }: { since: number | undefined; timeoutMs: number; signal: AbortSignal },
): Promise<string> {
  const { handle } = session;
  const name = typeof wanted === "string" ? JSON.stringify(wanted) : wanted;
  let line = "";
  const matches = (text: string): boolean => {
    const at = typeof wanted === "string" ? text.indexOf(wanted) : search(wanted, text);
    if (at === -1) return false;
    const start = Math.max(text.lastIndexOf("\n", at) + 1, at - MATCH_CHARS / 2);
    [line = ""] = text.slice(start, start + MATCH_CHARS).split("\n");
    return true;
  };
  const giveUp = childController(signal);
  const [waiting, timer] = [giveUp.signal, setTimeout(() => giveUp.abort(), timeoutMs)];
  const isInOutput = transcriptSearch((page) => handle.read({ ...page, signal: waiting }), since, matches);
  try {
    while (true) {
      const hadExited = session.exit !== undefined;
      if ((since === undefined && matches(screenText(await handle.getScreen()))) || (await isInOutput()))
        return line.trim();
      if (hadExited) throw new RpcError("closed", `The program exited while waiting for ${name}`);
      await pause(LOOK_EVERY_MS, undefined, { signal: waiting });
    }
  } catch (error) {
    throw waiting.aborted && !signal.aborted ? new RpcError("timeout", `Waited ${timeoutMs} ms for ${name}`) : error;
  } finally {
    clearTimeout(timer);
    giveUp.abort();
  }
}

function search(pattern: RegExp, text: string): number {
  try {
    return runInNewContext("text.search(pattern)", { pattern, text }, { timeout: MCP_MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new Error("The regular expression takes too long to match. Simplify it, or use text.", { cause });
  }
}
