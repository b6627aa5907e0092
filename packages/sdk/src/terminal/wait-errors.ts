// The errors of a wait or a turn, which say what the program showed and what to do next.

import type { Screen, WaitResult } from "@pstdio/contract";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { screenShows } from "@pstdio/terminal-rules/screen";
import type { SessionLink } from "./session-link.ts";

/** How long a wait that has timed out spends fetching the screen for its error. */
export const LAST_SCREEN_MS = 2000;

/** What to call when `submit` has refused, by the reason. */
const ADVICE: Record<string, string> = {
  menu: "Use answerPrompt",
  "no-text-input": 'Use key or type, such as key("q") or key("escape") to leave',
  "line-in-use": 'Wait for them to finish, drop their text with key("ctrl+c")',
};

/** Adds to an error what only this API would say. The bare error is its `cause`, for a caller with words of its own. */
function explained(cause: RpcError, explanation: string, data = cause.data): RpcError {
  return Object.assign(new RpcError(cause.code, `${cause.message}. ${explanation}`, data, cause.reason), { cause });
}

export function failure(
  code: "timeout" | "closed",
  problem: string,
  screen: Screen | undefined,
  reason?: string,
): RpcError {
  const error = new RpcError(code, problem, undefined, reason);
  return screen ? explained(error, screenShows(screen), screen) : error;
}

/** The error for a wait that the end of its session cut short. It gives the cause if the device was lost. */
export function endedEarly(what: "program" | "shell", when: string, { lost, screen, exit }: WaitResult): RpcError {
  const how = exit?.signal ? `, by ${exit.signal}` : typeof exit?.code === "number" ? `, with code ${exit.code}` : "";
  const problem = lost ? `The ${what} was lost ${when}: ${lost}` : `The ${what} exited ${when}${how}`;
  return failure("closed", problem, screen, lost ? undefined : "exited");
}

/** Throws the error of a refused `submit` again, with advice and the screen. */
export async function explainRefusal(session: SessionLink, error: unknown): Promise<never> {
  if (!isRpcError(error)) throw error;
  const advice = ADVICE[error.reason ?? ""];
  if (advice) {
    const screen = await session.ask("terminal.screen", {}, AbortSignal.timeout(LAST_SCREEN_MS)).catch(() => {});
    throw explained(error, `${advice}, or pass force to send it anyway${screen ? `. ${screenShows(screen)}` : ""}`);
  }
  if (error.reason !== "exited") throw error;
  // A program that could not start usually says why on its screen.
  const seen = await session.ask("terminal.wait", { for: "exit" }, AbortSignal.timeout(LAST_SCREEN_MS)).catch(() => {});
  throw seen ? endedEarly("program", "before it took the input", seen) : error;
}

/** Adds the output so far to the error of a run whose command has started. */
export async function withOutput(session: SessionLink, error: unknown, turn: number): Promise<unknown> {
  if (!isRpcError(error) || error.code === "aborted") return error;
  const lastChance = AbortSignal.timeout(LAST_SCREEN_MS);
  const seen = await session.ask("terminal.wait", { for: "change", turn }, lastChance).catch(() => {});
  if (!seen?.turn) return error;
  const { text: output, truncated } = seen.turn;
  return Object.assign(error, { data: { ...Object(error.data), output, ...(truncated && { truncated }) } });
}
