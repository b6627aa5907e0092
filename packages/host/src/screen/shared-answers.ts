import { RpcError } from "@pstdio/rpc";
import type { Emulator } from "./emulator.ts";
import type { AskScreen } from "./screens.ts";

const CHANGES = new Set<keyof Emulator>(["write", "resize", "beginTurn", "dispose"]);

/**
 * Gives one answer to all who ask the same question while it is open, unless the screen was changed in between.
 * Thousands of waits that end together would otherwise each get a copy of the screen.
 */
export function sharingAnswers(screen: AskScreen): AskScreen {
  const open = new Map<string, Promise<unknown>>();
  let isGone = false;
  return (method, ...args) => {
    // A wait can end just after its session was removed.
    if (isGone) return Promise.reject(new RpcError("closed", "The session has been removed"));
    isGone = method === "dispose";
    if (CHANGES.has(method)) {
      open.clear();
      return screen(method, ...args);
    }
    const question = `${method} ${args}`;
    const shared = open.get(question);
    if (shared) return shared as never;
    const answer = screen(method, ...args);
    const forget = (): unknown => open.get(question) === answer && open.delete(question);
    open.set(question, answer);
    answer.then(forget, forget);
    return answer;
  };
}
