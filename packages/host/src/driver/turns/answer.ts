import type { Probe, Prompt } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import { hasJustReported, isMenuKnown } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { hasSettled } from "../readiness.ts";
import { never } from "../until.ts";

const answering = new WeakSet<Driver>();

export async function settledPrompt(driver: Driver, signal: AbortSignal): Promise<Prompt | null> {
  const menu = await settledMenu(driver, signal);
  return menu && asPrompt(menu);
}

async function settledMenu(driver: Driver, signal: AbortSignal): Promise<ShownMenu | null> {
  await driver.input.settled(signal);
  return knownMenu(driver, signal);
}

async function knownMenu({ until }: Driver, signal: AbortSignal): Promise<ShownMenu | null> {
  return (await until((state) => isMenuKnown(state) && state.verdict, { signal }))?.menu ?? null;
}

export async function answerPrompt(
  driver: Driver,
  { index, option: expected }: { index: number; option?: string },
  signal: AbortSignal,
): Promise<string | null> {
  if (answering.has(driver)) throw new RpcError("busy", "This session's menu is already being answered");
  answering.add(driver);
  try {
    let menu = await settledMenu(driver, signal);
    if (menu && hasJustReported(driver.state)) {
      await driver.until(never, { need: "event", signal, withinMs: MS.newDialog });
      // A person may have answered meanwhile.
      const later = await settledMenu(driver, signal);
      if (later?.text !== menu.text) throw unconfirmed("the menu went away");
      menu = later;
    }
    if (!menu) return null;
    const option = menu.options[index];
    if (option === undefined) {
      throw new RpcError("invalid", `index must be from 0 to ${menu.options.length - 1}, got ${index}`);
    }
    if (expected !== undefined && option !== expected) throw unconfirmed("the menu changed");
    const shown = menu;
    await driver.input.together(1, signal, async (keyboard) => {
      if (shown.kind === "typed") return typeAnswer(driver, keyboard, shown, index);
      await confirm(driver, keyboard, await moveTo(driver, keyboard, shown, index));
    });
    return option;
  } finally {
    answering.delete(driver);
  }
}

/** Presses a key, and waits up to `withinMs` for the menu to change. */
async function pressAndWatch(
  { until }: Driver,
  { press, signal }: Keyboard,
  key: string,
  before: ShownMenu,
  withinMs: number,
): Promise<void> {
  await press(key);
  const gist = (menu: ShownMenu | null): string =>
    JSON.stringify(menu && [menu.question, menu.options, menu.selected, typedIn(menu)]);
  await until(({ verdict }) => gist(verdict.summary.menu) !== gist(before), { signal, withinMs });
}

/** Presses a key, and gives the menu as it then is. A program that has gone on may leave its question on the screen. */
async function press(driver: Driver, keyboard: Keyboard, key: string, before: ShownMenu): Promise<ShownMenu | null> {
  const { signal } = keyboard;
  await pressAndWatch(driver, keyboard, key, before, MS.slowAnswer);
  await driver.until(hasSettled, { signal });
  return knownMenu(driver, signal);
}

/** Moves the highlight to an option. It finds the option by its text after each step, since a long list scrolls. */
async function moveTo(driver: Driver, keyboard: Keyboard, first: ShownMenu, index: number): Promise<ShownMenu> {
  const option = first.options[index] as string;
  // The last option that a scrolling list shows may be cut short.
  const mayBeCut = index === first.options.length - 1;
  const isTarget = (text: string): boolean => isSameOption(text, option) || (mayBeCut && text.startsWith(`${option} `));
  const [back, forward] =
    first.kind === "arrows" && first.isRow ? (["left", "right"] as const) : (["up", "down"] as const);
  let menu = first;
  let distance = index - (first.selected ?? 0);
  const step = Math.sign(distance);
  while (distance !== 0) {
    const next = await press(driver, keyboard, step > 0 ? forward : back, menu);
    if (next?.kind !== "arrows" || next.question !== first.question) throw unconfirmed("the menu went away");
    const expected = next.selected + distance - step;
    const [at] = next.options
      .flatMap((text, position) => (isTarget(text) ? [position] : []))
      .sort((one, other) => Math.abs(one - expected) - Math.abs(other - expected));
    if (at === undefined) throw unconfirmed("the option is no longer shown");
    if (next.selected === menu.selected && hasSameOptions(next, menu)) throw unconfirmed("the highlight did not move");
    const left = at - next.selected;
    if (left * step < 0 || Math.abs(left) >= Math.abs(distance)) throw unconfirmed("the highlight skips that option");
    distance = left;
    menu = next;
  }
  return menu;
}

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
  await confirm(driver, keyboard, menu);
}

async function confirm(driver: Driver, keyboard: Keyboard, menu: ShownMenu): Promise<void> {
  keyboard.mayEndProgram();
  // The wait is short, because some menus stay on the screen unchanged.
  await pressAndWatch(driver, keyboard, "enter", menu, MS.blindCalm);
  noteAnswered(driver, menu);
}

function noteAnswered({ state, dispatch }: Driver, menu: ShownMenu | null): void {
  if (menu && state.screen?.summary.menu?.context === menu.context) dispatch({ type: "answered" });
}

const typedIn = (menu: ShownMenu): string => (menu.kind === "typed" ? menu.typed : "");

const hasSameOptions = (one: ShownMenu, other: ShownMenu): boolean =>
  one.options.length === other.options.length && one.options.every((text, at) => text === other.options[at]);

/** Some menus add a remark to an option only while it is highlighted. */
function isSameOption(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return long.startsWith(short) && /^(?:$| [(-])/.test(long.slice(short.length));
}

const unconfirmed = (cause: string): RpcError => new RpcError("failed", `Nothing was confirmed, because ${cause}`);
