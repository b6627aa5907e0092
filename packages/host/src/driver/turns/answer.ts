import type { Prompt } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import { hasJustReported, isMenuKnown } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import { never } from "../until.ts";

const answering = new WeakSet<Driver>();

export async function settledPrompt(driver: Driver, signal: AbortSignal): Promise<Prompt | null> {
  const menu = await settledMenu(driver, signal);
  return menu && asPrompt(menu);
}

async function settledMenu(driver: Driver, signal: AbortSignal): Promise<ShownMenu | null> {
  await driver.input.settled(signal);
  return (await driver.until((state) => isMenuKnown(state) && state.verdict, { signal }))?.menu ?? null;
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
    const choose = menu.kind === "arrows" ? moveTo : typeAnswer;
    const ready = await choose(driver, menu, index, signal);
    if (ready) await confirm(driver, ready, signal);
    return option;
  } finally {
    answering.delete(driver);
  }
}

/** Presses a key, and waits up to `withinMs` for the menu to change. */
async function pressAndWatch(
  driver: Driver,
  key: string,
  before: ShownMenu,
  withinMs: number,
  signal: AbortSignal,
): Promise<void> {
  await driver.input.key(key, signal);
  const gist = (menu: ShownMenu | null): string =>
    JSON.stringify(menu && [menu.question, menu.options, menu.selected, typedIn(menu)]);
  await driver.until(({ verdict }) => gist(verdict.summary.menu) !== gist(before), { signal, withinMs });
}

/** Presses a key, and gives the menu as it then is. A program that has gone on may leave its question on the screen. */
async function press(driver: Driver, key: string, before: ShownMenu, signal: AbortSignal): Promise<ShownMenu | null> {
  await pressAndWatch(driver, key, before, MS.slowAnswer, signal);
  return settledMenu(driver, signal);
}

/** Moves the highlight to an option. It finds the option by its text after each step, since a long list scrolls. */
async function moveTo(driver: Driver, first: ShownMenu, index: number, signal: AbortSignal): Promise<ShownMenu> {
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
    const next = await press(driver, step > 0 ? forward : back, menu, signal);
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

/** Types an option's answer. It gives `null` if the program took the answer without waiting for Enter. */
async function typeAnswer(
  driver: Driver,
  first: ShownMenu,
  index: number,
  signal: AbortSignal,
): Promise<ShownMenu | null> {
  const answer = (first.kind === "typed" && first.answers[index]) || "";
  const isSame = (next: ShownMenu | null): next is ShownMenu =>
    next?.question === first.question && hasSameOptions(next, first);
  let menu = first;
  for (let left = typedIn(first).length; left > 0 && typedIn(menu) !== ""; left--) {
    const next = await press(driver, "backspace", menu, signal);
    if (!isSame(next)) throw unconfirmed("the menu went away");
    menu = next;
  }
  for (const [at, character] of [...answer].entries()) {
    // In canonical mode the program sees nothing before Enter, so one character cannot have chosen an option.
    const mayChoose = !driver.state.sample?.kernel.isCanonical;
    const next = await press(driver, character, menu, signal);
    if (isSame(next)) menu = next;
    else if (!mayChoose) throw unconfirmed("the menu went away");
    else if (at === answer.length - 1) return null;
    else throw new RpcError("failed", `The menu went away after the start of ${answer}, and may have taken that`);
  }
  if (typedIn(menu) !== answer) throw unconfirmed("the program did not show the answer");
  return menu;
}

async function confirm(driver: Driver, menu: ShownMenu, signal: AbortSignal): Promise<void> {
  // The wait is short, because some menus stay on the screen unchanged.
  await pressAndWatch(driver, "enter", menu, MS.blindCalm, signal);
  if (driver.state.screen?.summary.menu?.context === menu.context) driver.dispatch({ type: "answered" });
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
