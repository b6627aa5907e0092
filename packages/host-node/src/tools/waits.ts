import { runInNewContext } from "node:vm";
import { MCP_MATCH_TIMEOUT_MS } from "@pstdio/contract";
import { untilAny } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { literalPattern } from "@pstdio/terminal-rules/screen";
import type { Session } from "./sessions.ts";
import { joined } from "./text.ts";
import { update, wholeScreen } from "./updates.ts";

/** Enough of the line with a match to know it by. */
const MATCH_CHARS = 200;

/** Which tool to call when `submit` has refused, by the reason. */
const ADVICE: Record<string, string> = {
  menu: "Choose with answer.",
  "no-text-input": "Use key or type, such as q or escape to leave.",
  "line-in-use": "Wait for them to finish.",
};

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
    const refused = isRpcError(error) ? ADVICE[error.reason ?? ""] : undefined;
    if (!refused && !isUnmet(error)) throw error;
    // The cause is the problem alone, without the SDK's advice and its copy of the screen.
    const problem = messageOf(Object(error).cause ?? error);
    const leftRunning =
      isRpcError(error, "timeout") && "The program was left running: call wait, or send ctrl+c with key.";
    const shown = refused && Object(error).reason !== "menu" ? await wholeScreen(session) : await update(session);
    throw new Error(joined([`${problem}.`, refused ?? leftRunning].filter(Boolean).join(" "), shown), { cause: error });
  }
}

/** Waits for a text or a pattern, on the screen or in the output after `since`, and gives the line that has it. */
export async function waitForText(
  { handle }: Session,
  wanted: string | RegExp,
  { since, timeoutMs, signal }: { since: number | undefined; timeoutMs: number; signal: AbortSignal },
): Promise<string> {
  let line = "";
  /** A model's pattern may backtrack for ever, so it runs under a timeout. */
  class Guarded extends RegExp {
    override exec(text: string): RegExpExecArray | null {
      const match = firstMatch(new RegExp(this.source, this.flags), text);
      if (!match) return null;
      const start = Math.max(text.lastIndexOf("\n", match.index) + 1, match.index - MATCH_CHARS / 2);
      [line = ""] = text.slice(start, start + MATCH_CHARS).split("\n");
      return match;
    }

    override toString(): string {
      return typeof wanted === "string" ? JSON.stringify(wanted) : String(wanted);
    }
  }
  const pattern = new Guarded(typeof wanted === "string" ? literalPattern(wanted) : wanted);
  // A full-screen program leaves no transcript, so its screen is searched too.
  const conditions = [{ output: pattern, since }, ...(since === undefined ? [{ text: pattern }] : [])];
  await untilAny([signal], (either) => {
    const waits = conditions.map((condition) => handle.waitFor(condition, { timeoutMs, signal: either }));
    // An exit or a timeout ends both waits, and the other may yet find the text. Any other failure ends this at once.
    const failures = waits.map((wait) =>
      wait.catch((error) => (isUnmet(error) ? Promise.any(waits).catch(() => wait) : wait)),
    );
    return Promise.race(failures);
  });
  return line.trim();
}

function firstMatch(pattern: RegExp, text: string): RegExpExecArray | null {
  try {
    return runInNewContext("pattern.exec(text)", { pattern, text }, { timeout: MCP_MATCH_TIMEOUT_MS });
  } catch (cause) {
    throw new Error("The regular expression takes too long to match. Simplify it, or use text.", { cause });
  }
}
