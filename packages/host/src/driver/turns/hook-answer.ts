import { childController, ignorable } from "@pstdio/plumbing/async";
import type { HookWord, ShellMark } from "../../session/shell-marks.ts";
import type { Driver } from "../driver.ts";
import type { DriverEvent } from "../events.ts";
import type { Keyboard } from "../input/queue.ts";
import { never } from "../until.ts";

type Said = HookWord | ShellMark["kind"];

/** Sends something, and resolves the first of `wanted` that the shell then says, or `undefined` after `withinMs`. */
export async function answerTo(
  { until }: Driver,
  { signal, hurry }: Keyboard,
  send: () => Promise<unknown>,
  { wanted, withinMs }: { wanted: Said[]; withinMs: number },
): Promise<Said | undefined> {
  const saidIn = (event: DriverEvent): Said | undefined =>
    wanted.find((each) => each === (event.type === "word" ? event.word : event.type === "mark" && event.mark.kind));
  const listening = childController(hurry);
  const options = { need: "event", signal, giveUp: listening.signal } as const;
  // Listen from before the send, since the answer can come first.
  const answer = ignorable(until((_state, _began, event) => event && saidIn(event), options));
  try {
    await send();
    return await Promise.race([answer, until(never, { ...options, withinMs })]);
  } finally {
    listening.abort(null);
  }
}

/** Replies to a hook that says `word` after its caller has given up. It would otherwise swallow a person's keys. */
export function dismissLate({ input, session, until }: Driver, word: HookWord, reply: string, withinMs: number): void {
  const stop = session.marks.words.add((said) => said === word && input.reply(reply, "hook"));
  const isOver = (state: Driver["state"], began: number): boolean => state.input.at > began;
  void until(isOver, { need: "event", withinMs }).finally(stop);
}
