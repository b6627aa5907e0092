import type { Prompt } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import { hasJustReported } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { never } from "../until.ts";
import { confirm, typeAnswer } from "./give-answer.ts";
import { Highlight, isSameOption, knownMenu, unconfirmed } from "./menu-keys.ts";

const answering = new WeakSet<Driver>();

export async function settledPrompt(driver: Driver, signal: AbortSignal): Promise<Prompt | null> {
  const menu = await settledMenu(driver, signal);
  return menu && asPrompt(menu);
}

async function settledMenu(driver: Driver, signal: AbortSignal): Promise<ShownMenu | null> {
  await driver.input.settled(signal);
  return knownMenu(driver, signal);
}

/** Lets `use` press keys at the menu, with no other input between them. With no menu, it gives `null`. */
async function atMenu<Result>(
  driver: Driver,
  signal: AbortSignal,
  use: (menu: ShownMenu, keyboard: Keyboard, settle: (result: Result) => void) => Promise<void>,
): Promise<Result | null> {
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
    // The result is settled before the last key, since that key may end the program.
    let result: Result | null = null;
    const shown = menu;
    await driver.input.together(1, signal, (keyboard) => use(shown, keyboard, (value) => (result = value)));
    return result;
  } finally {
    answering.delete(driver);
  }
}

/** The options as moving the highlight shows them. With `scroll`, that includes those that are out of view. */
export function listOptions(driver: Driver, scroll: boolean, signal: AbortSignal): Promise<string[] | null> {
  return atMenu<string[]>(driver, signal, async (menu, keyboard, settle) => {
    if (menu.kind === "typed" || menu.isRow || menu.isWhole) return settle(menu.options);
    const highlight = new Highlight(driver, keyboard, menu);
    const start = highlight.option;
    await highlight.findStarts();
    const { options } = highlight.menu;
    const all = scroll ? [...(await highlight.visitAll()).keys()] : options;
    // Keep options with the same text apart, so that a choice of that text is seen to be unclear.
    const twins = scroll ? options.filter((text, at) => options.indexOf(text) !== at) : [];
    // The text may have changed, where `findStarts` has shown that it was read wrongly.
    const isStart = (text: string): boolean => text.startsWith(start) || start.startsWith(text);
    const back = all.includes(start) ? start : all.find(isStart);
    if (back !== undefined && back !== highlight.option) await highlight.scrollTo(back);
    settle([...all, ...twins]);
  });
}

interface Choice {
  index?: number;
  option?: string;
  options?: string[];
}

export async function answerPrompt(
  driver: Driver,
  choice: Choice,
  signal: AbortSignal,
): Promise<string | string[] | null> {
  const { index, option, options } = choice;
  if ((index === undefined && option === undefined) === (options === undefined))
    throw new RpcError("invalid", "Give an index or an option, or else options");
  return atMenu<string | string[]>(driver, signal, async (menu, keyboard, settle) => {
    if (options && !menu.checked)
      throw new RpcError("invalid", "This menu has no tick boxes, so give one choice and not a list");
    if (menu.kind === "typed") {
      const at = index ?? menu.options.indexOf(option as string);
      settle(optionAt(menu, at, option));
      return typeAnswer(driver, keyboard, menu, at);
    }
    const highlight = new Highlight(driver, keyboard, menu);
    if (menu.checked) {
      const wanted = options ?? [index === undefined ? (option as string) : optionAt(menu, index, option)];
      const ticked = await tickExactly(highlight, wanted);
      settle(options ? ticked : (ticked[0] as string));
    } else settle(await highlightChoice(highlight, choice));
    await confirm(driver, keyboard, highlight.shown);
  });
}

function optionAt({ options }: ShownMenu, index: number, expected: string | undefined): string {
  const option = options[index];
  if (expected !== undefined && option !== expected) throw unconfirmed("the menu changed");
  if (option === undefined)
    throw new RpcError("invalid", `index must be from 0 to ${options.length - 1}, got ${index}`);
  return option;
}

/** Moves the highlight to the choice, and gives that option's text. */
async function highlightChoice(highlight: Highlight, { index, option }: Choice): Promise<string> {
  const first = highlight.menu;
  await highlight.findStarts();
  const { menu } = highlight;
  // If the list has scrolled meanwhile, the index means what it meant before.
  const hasScrolled = menu === highlight.shown && menu !== first;
  if (index !== undefined && !hasScrolled && (option === undefined || !first.pieces)) {
    const text = optionAt(menu, index, option);
    await highlight.moveTo(index);
    return text;
  }
  const text = index === undefined ? (option as string) : optionAt(first, index, option);
  const at = menu.options.indexOf(text);
  await (at === -1 ? highlight.scrollTo(text) : highlight.moveTo(at));
  return text;
}

/** Leaves exactly the wanted options ticked, in view or not, and gives their texts. */
async function tickExactly(highlight: Highlight, texts: string[]): Promise<string[]> {
  const { options } = highlight.menu;
  if (new Set(options).size < options.length) throw unconfirmed("two boxes have the same text");
  const boxes = await highlight.visitAll();
  // An option may have a remark that shows only at times.
  const nameOf = (text: string): string => {
    const [name, ...others] = boxes.has(text) ? [text] : [...boxes.keys()].filter((each) => isSameOption(each, text));
    return name !== undefined && others.length === 0 ? name : text;
  };
  const wanted = new Set(texts.map(nameOf));
  const missing = [...wanted].find((name) => !boxes.has(name));
  if (missing !== undefined) throw unconfirmed(`the highlight never reaches ${JSON.stringify(missing)}`);

  // Tick first. Where only one box can be ticked, that is the only way to clear another.
  for (const tick of [true, false]) {
    for (const [name, wasTicked] of boxes) {
      if (wanted.has(name) !== tick || wasTicked === tick) continue;
      await highlight.scrollTo(name);
      if (highlight.isTicked !== tick) await highlight.toggle();
    }
  }
  const { menu } = highlight;
  if (menu.options.some((text, at) => wanted.has(nameOf(text)) !== menu.checked?.includes(at)))
    throw unconfirmed("the program does not let exactly those boxes be ticked");
  return [...wanted];
}
