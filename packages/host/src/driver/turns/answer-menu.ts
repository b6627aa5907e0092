import type { Prompt } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import type { TurnParts } from "./turn.ts";

/** How long a menu may take to redraw after a key. Its program may draw on a timer, or be behind a slow link. */
const REDRAW_WAIT_MS = 3000;
/** The wait after Enter is short, because some menus stay on the screen unchanged. */
const DISMISS_WAIT_MS = 150;
/**
 * How long to wait before answering a dialog that has just appeared. An agent ignores an early Enter, in case that was
 * meant for its input box. Claude Code does so for 250 ms.
 */
const NEW_DIALOG_MS = 400;
const LOOK_MS = 10;

const answering = new WeakSet<TurnParts>();

export async function settledPrompt(driven: TurnParts, signal: AbortSignal): Promise<Prompt | null> {
  const menu = await settledMenu(driven, signal);
  return menu && asPrompt(menu);
}

async function settledMenu({ input, observer }: TurnParts, signal: AbortSignal): Promise<ShownMenu | null> {
  await input.settled(signal);
  await observer.untilMenuDrawn(signal);
  return observer.menu();
}

export async function answerPrompt(
  driven: TurnParts,
  { index, option: expected }: { index: number; option?: string },
  signal: AbortSignal,
): Promise<string | null> {
  if (answering.has(driven)) throw new RpcError("busy", "This session's menu is already being answered");
  answering.add(driven);
  try {
    let menu = await settledMenu(driven, signal);
    if (menu && driven.observer.hasJustReported) {
      await driven.clock.pause(NEW_DIALOG_MS, signal);
      // A person may have answered meanwhile.
      const later = await driven.observer.menu();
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
    const ready = await choose(driven, menu, index, signal);
    if (ready) await confirm(driven, ready, signal);
    return option;
  } finally {
    answering.delete(driven);
  }
}

/** Presses a key, waits up to `waitMs` for the menu to change, and gives the menu as it then is. */
async function press(
  driven: TurnParts,
  key: string,
  before: ShownMenu,
  signal: AbortSignal,
  waitMs = REDRAW_WAIT_MS,
): Promise<ShownMenu | null> {
  await driven.input.key(key, signal);
  for (
    const deadline = driven.clock.elapsed() + waitMs;
    driven.clock.elapsed() < deadline && !driven.session.hasEnded;
  ) {
    const menu = await driven.screen.ask("prompt");
    if (!menu || menu.selected !== before.selected || typedIn(menu) !== typedIn(before)) break;
    if (menu.question !== before.question || !hasSameOptions(menu, before)) break;
    await driven.clock.pause(LOOK_MS, signal);
  }
  if (key === "enter") return driven.screen.ask("prompt");
  await driven.input.settled(signal);
  // A program that has taken the key and gone on may leave its question on the screen.
  return driven.observer.menu();
}

/** Moves the highlight to an option. It finds the option by its text after each step, since a long list scrolls. */
async function moveTo(driven: TurnParts, first: ShownMenu, index: number, signal: AbortSignal): Promise<ShownMenu> {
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
    const next = await press(driven, step > 0 ? forward : back, menu, signal);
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
  driven: TurnParts,
  first: ShownMenu,
  index: number,
  signal: AbortSignal,
): Promise<ShownMenu | null> {
  const answer = (first.kind === "typed" && first.answers[index]) || "";
  const isSame = (next: ShownMenu | null): next is ShownMenu =>
    next?.question === first.question && hasSameOptions(next, first);
  let menu = first;
  for (let left = typedIn(first).length; left > 0 && typedIn(menu) !== ""; left--) {
    const next = await press(driven, "backspace", menu, signal);
    if (!isSame(next)) throw unconfirmed("the menu went away");
    menu = next;
  }
  for (const [at, character] of [...answer].entries()) {
    // In canonical mode the program sees nothing before Enter, so one character cannot have chosen an option.
    const mayChoose = !(await driven.kernel.probe()).isCanonical;
    const next = await press(driven, character, menu, signal);
    if (isSame(next)) menu = next;
    else if (!mayChoose) throw unconfirmed("the menu went away");
    else if (at === answer.length - 1) return null;
    else throw new RpcError("failed", `The menu went away after the start of ${answer}, and may have taken that`);
  }
  if (typedIn(menu) !== answer) throw unconfirmed("the program did not show the answer");
  return menu;
}

async function confirm(driven: TurnParts, menu: ShownMenu, signal: AbortSignal): Promise<void> {
  const after = await press(driven, "enter", menu, signal, DISMISS_WAIT_MS);
  if (after?.context === menu.context) driven.observer.liveMenu.rememberAnswered(menu.context);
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
