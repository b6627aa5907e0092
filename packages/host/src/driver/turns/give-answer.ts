// The last step at a menu: typing the answer where it reads one, and pressing Enter.
import type { Probe } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { hasSameOptions, press, pressAndWatch, typedIn, unconfirmed } from "./menu-keys.ts";

/** How a line editor that has drawn its whole line again ends, as Node's does. A script just prints its question. */
const PLACES_CURSOR = /\x1b\[\d+[CG](?:\x1b\[\?\d+[hl])*$/;
const TAIL_BYTES = 64;

/** Types an option's answer, or the key that is given, and presses Enter unless the program has taken it without. */
export async function typeAnswer(
  driver: Driver,
  keyboard: Keyboard,
  first: ShownMenu,
  choice: number | string,
): Promise<void> {
  const answer = typeof choice === "string" ? choice : (first.kind === "typed" && first.answers[choice]) || "";
  const isSame = (next: ShownMenu | null): next is ShownMenu =>
    next?.question === first.question && hasSameOptions(next, first);
  const modes = (): Probe => driver.state.sample?.kernel ?? {};
  let menu = first;
  for (let left = typedIn(first).length; left > 0 && typedIn(menu) !== ""; left--) {
    const next = await press(driver, keyboard, "backspace", menu);
    if (!isSame(next)) throw unconfirmed("the menu went away");
    menu = next;
  }
  const seqBefore = driver.state.output.seq;
  for (const [at, character] of [...answer].entries()) {
    const { isCanonical, echoes } = modes();
    if (!isCanonical) keyboard.mayEndProgram();
    const next = await press(driver, keyboard, character, menu);
    // A terminal that echoes keys without waiting for a line is being read one key at a time. So is one whose modes
    // have changed: its program has gone on to another question, though this one is still on the screen.
    const hasGoneOn = (isCanonical === false && echoes === true) || modes().isCanonical !== isCanonical;
    if (isSame(next) && !hasGoneOn) menu = next;
    // In canonical mode the program sees nothing before Enter, so one character cannot have chosen an option.
    else if (isCanonical) throw unconfirmed("the menu went away");
    else if (at === answer.length - 1 || !/^\d/.test(answer)) return noteAnswered(driver, isSame(next) ? next : null);
    else throw new RpcError("failed", `The menu went away after the start of ${answer}, and may have taken that`);
  }
  if (typedIn(menu) !== answer) throw unconfirmed("the program did not show the answer");
  // Where the terminal's modes cannot be seen, the bare echo of one key may be all that a reader of single keys prints.
  const mayBeTaken = modes().isCanonical === undefined && driver.state.output.seq === seqBefore + 1;
  if (mayBeTaken) {
    const { after, isErased } = await tryToErase(driver, keyboard, menu);
    if (!isSame(after) || !isErased) return noteAnswered(driver, isSame(after) && typedIn(after) ? after : null);
    const again = await press(driver, keyboard, answer, after);
    if (!isSame(again) || typedIn(again) !== answer) throw unconfirmed("the program did not show the answer");
  }
  await confirm(driver, keyboard, menu);
}

/**
 * Presses Backspace, which erases a key only if it is still on a line that waits for Enter. Unlike a stray Enter, a stray
 * Backspace confirms nothing.
 */
async function tryToErase(
  driver: Driver,
  keyboard: Keyboard,
  menu: ShownMenu,
): Promise<{ after: ShownMenu | null; isErased: boolean }> {
  const { output, screen } = driver.state;
  let tail = "";
  const stopListening = driver.session.subscribe({
    data(chunk) {
      tail = (tail + String.fromCharCode(...chunk.subarray(-TAIL_BYTES))).slice(-TAIL_BYTES);
      return undefined;
    },
  });
  const after = await press(driver, keyboard, "backspace", menu).finally(stopListening);
  if (driver.state.screen?.summary.beforeCursor?.endsWith("^?"))
    throw unconfirmed("the terminal took Backspace for a character. Use write to erase that and to end the line");
  // A program that asks the same question again shows an empty answer too, but it has to print the whole line.
  const lineLength = Math.max(screen?.summary.beforeCursor?.length ?? 0, "\b\x1b[K".length + 1);
  const isAskedAgain = driver.state.output.seq - output.seq >= lineLength && !PLACES_CURSOR.test(tail);
  return { after, isErased: !!after && typedIn(after) === "" && !isAskedAgain };
}

export async function confirm(driver: Driver, keyboard: Keyboard, menu: ShownMenu): Promise<void> {
  keyboard.mayEndProgram();
  // The wait is short, because some menus stay on the screen unchanged.
  await pressAndWatch(driver, keyboard, "enter", menu, MS.blindCalm);
  noteAnswered(driver, menu);
}

function noteAnswered({ state, dispatch }: Driver, menu: ShownMenu | null): void {
  if (menu && state.screen?.summary.menu?.context === menu.context) dispatch({ type: "answered" });
}
