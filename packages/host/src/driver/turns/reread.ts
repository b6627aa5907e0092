// An agent on the alternate screen may never draw a part of its reply, if that comes faster than its frames.
import { unlessAborted } from "@pstdio/plumbing/async";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { never } from "../until.ts";
import type { Turn } from "./turn.ts";

/** How far back a task is looked for. A page is half of the pane, so this is 3,200 rows of an agent at 80×24. */
const MAX_PAGES = 400;

/**
 * If lines of a reply were missed, pages back to the task and forward to the end again, reading on the way. It does so
 * at most once after each Enter, and resolves whether it has. Call it when the turn has ended.
 */
export async function rereadReply(driver: Driver, turn: Turn, signal: AbortSignal): Promise<boolean> {
  const { program, verdict, enter } = driver.state;
  const { pagedTaskMargin: margin, dialog } = program.profile;
  if (margin === undefined || !verdict) return false;
  if (!turn.rereading || turn.rereading.after !== enter) {
    const { hasWorked, isAlternate, text } = verdict.summary;
    // In a list, such as one that a slash command opens, the page keys would move the highlight.
    const isAtConversation = isAlternate && hasWorked && (!verdict.menu || dialog?.above.test(text));
    if (!isAtConversation || !(await turn.text())?.truncated) return false;
    const isStillDue = (): boolean => driver.state.enter === enter && driver.state.turn?.number === turn.number;
    // The paging belongs to the session, so that a caller who gives up does not leave the pane scrolled back.
    const paged = driver.input.together(1, new AbortController().signal, async (keyboard) =>
      isStillDue() ? pageThrough(driver, keyboard, turn, margin) : undefined,
    );
    turn.rereading = { after: enter, done: paged.catch(never) };
  }
  await unlessAborted(turn.rereading.done, signal);
  return true;
}

async function pageThrough({ until, screen }: Driver, keyboard: Keyboard, turn: Turn, margin: string): Promise<void> {
  const options = { signal: keyboard.signal, giveUp: keyboard.hurry };
  const { text: end } = await screen.shown();
  let shown = end;

  /** Resolves whether the screen has changed. */
  async function page(key: string): Promise<boolean> {
    await keyboard.press(key);
    const next = await until(
      ({ verdict: { summary } }) => !summary.isSynchronizing && summary.text !== shown && summary.text,
      { ...options, withinMs: MS.slowAnswer },
    );
    shown = next ?? shown;
    return next !== undefined;
  }

  turn.isScrolledBack = true;
  let [pages, isAtTask] = [0, false];
  while (!isAtTask && pages++ < MAX_PAGES && (await page("pageup")))
    isAtTask = await screen.ask("rereadFrom", turn.options.input, margin);
  // Each page up is undone, even past one that changes nothing because it is full of one repeated line.
  for (; pages > 0 && shown !== end; pages--) {
    await page("pagedown");
    // Reading the text is what adds a screen to it, after a key.
    if (isAtTask) await turn.text();
  }
  turn.isScrolledBack = !isAtTask || shown !== end;
}
