// Presses keys at a menu one at a time, and reads the menu again after each. Nothing here confirms anything.
import { RpcError } from "@pstdio/rpc";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import { isMenuKnown } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { hasSettled } from "../readiness.ts";

export type ArrowMenu = ShownMenu & { kind: "arrows" };

/** A list that makes up options as it scrolls has no end, so one answer presses at most this many arrows. */
const MAX_STEPS = 5000;

export const unconfirmed = (cause: string): RpcError =>
  new RpcError("failed", `Nothing was confirmed, because ${cause}`);

export const typedIn = (menu: ShownMenu): string => (menu.kind === "typed" ? menu.typed : "");

export const hasSameOptions = (one: ShownMenu, other: ShownMenu): boolean =>
  one.options.length === other.options.length && one.options.every((text, at) => text === other.options[at]);

/** Some menus add a remark to an option only while it is highlighted. */
export function isSameOption(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return long.startsWith(short) && /^(?:$| [(-])/.test(long.slice(short.length));
}

export async function knownMenu({ until }: Driver, signal: AbortSignal): Promise<ShownMenu | null> {
  return (await until((state) => isMenuKnown(state) && state.verdict, { signal }))?.menu ?? null;
}

const gist = (menu: ShownMenu | null): string =>
  JSON.stringify(menu && [menu.question, menu.options, menu.selected, menu.checked, typedIn(menu)]);

/** Presses a key, and waits up to `withinMs` for the menu to change. */
export async function pressAndWatch(
  { until }: Driver,
  { press, signal }: Keyboard,
  key: string,
  before: ShownMenu,
  withinMs: number,
): Promise<void> {
  await press(key);
  await until(({ verdict }) => gist(verdict.summary.menu) !== gist(before), { signal, withinMs });
}

/** Presses a key, and gives the menu as it then is. A program that has gone on may leave its question on the screen. */
export async function press(
  driver: Driver,
  keyboard: Keyboard,
  key: string,
  before: ShownMenu,
  withinMs = MS.slowAnswer,
): Promise<ShownMenu | null> {
  const { signal } = keyboard;
  await pressAndWatch(driver, keyboard, key, before, withinMs);
  await driver.until(hasSettled, { signal });
  return knownMenu(driver, signal);
}

const linesIn = ({ pieces }: ArrowMenu): string | undefined => pieces?.map(({ text }) => text).join("\n");
const highlightedLine = ({ pieces = [] }: ArrowMenu): number => pieces.findIndex((piece) => piece.isHighlighted);

/** The highlight of one menu, which it moves about. */
export class Highlight {
  readonly #driver: Driver;
  readonly #keyboard: Keyboard;
  /** The menu as the screen alone shows it. */
  #shown: ArrowMenu;
  /** The lines of a list whose options may wrap, and those at which the highlight has shown that an option begins. */
  #wrapped: { lines: string; starts: Set<number> } | undefined;
  #steps = 0;

  constructor(driver: Driver, keyboard: Keyboard, menu: ArrowMenu) {
    this.#driver = driver;
    this.#keyboard = keyboard;
    this.#shown = menu;
  }

  /** The menu as it is now, with what `findStarts` has learnt about it. */
  get menu(): ArrowMenu {
    const shown = this.#shown;
    if (!shown.pieces || !this.#wrapped || this.#wrapped.lines !== linesIn(shown)) return shown;
    const menu = { ...shown, options: [] as string[] };
    for (const [at, { text, joint, isHighlighted }] of shown.pieces.entries()) {
      const isStart = joint === undefined || isHighlighted || this.#wrapped.starts.has(at);
      menu.options.push(isStart ? text : `${menu.options.pop()}${joint}${text}`);
      if (isHighlighted) menu.selected = menu.options.length - 1;
    }
    return menu;
  }

  get shown(): ArrowMenu {
    return this.#shown;
  }

  get option(): string {
    const { options, selected } = this.menu;
    return options[selected] as string;
  }

  get isTicked(): boolean {
    return this.#shown.checked?.includes(this.#shown.selected) === true;
  }

  /** Changes the highlighted tick box. */
  async toggle(): Promise<void> {
    const [option, wasTicked] = [this.option, this.isTicked];
    this.#accept(await press(this.#driver, this.#keyboard, "space", this.#shown));
    if (!isSameOption(option, this.option) || this.isTicked === wasTicked)
      throw unconfirmed(`the box of ${JSON.stringify(option)} did not change`);
  }

  /**
   * Finds out whether each line that may be the rest of a wrapped option is an option of its own, by whether the
   * highlight stops there. It learns nothing about a list that scrolls meanwhile.
   */
  async findStarts(): Promise<void> {
    const lines = linesIn(this.#shown);
    if (lines === undefined) return;
    const doubtful = this.#shown.pieces?.flatMap(({ joint }, at) => (joint === undefined ? [] : [at])) ?? [];
    const starts = new Set([highlightedLine(this.#shown)]);
    for (const step of [-1, 1]) {
      for (let at = highlightedLine(this.#shown); doubtful.some((line) => (line - at) * step > 0); ) {
        await this.#step(step);
        if (linesIn(this.#shown) !== lines) return;
        const next = highlightedLine(this.#shown);
        starts.add(next);
        if ((next - at) * step <= 0) break;
        at = next;
      }
    }
    this.#wrapped = { lines, starts };
  }

  /** Moves to an option that is in view. It finds the option by its text after each step, since a long list scrolls. */
  async moveTo(index: number): Promise<void> {
    const { options, selected } = this.menu;
    const option = options[index] as string;
    // The last option that a scrolling list shows may be cut short.
    const mayBeCut = index === options.length - 1;
    const isTarget = (text: string): boolean =>
      isSameOption(text, option) || (mayBeCut && text.startsWith(`${option} `));
    let distance = index - selected;
    const step = Math.sign(distance);
    while (distance !== 0) {
      if (!(await this.#step(step))) throw unconfirmed("the highlight did not move");
      const next = this.menu;
      const expected = next.selected + distance - step;
      const [at] = next.options
        .flatMap((text, position) => (isTarget(text) ? [position] : []))
        .sort((one, other) => Math.abs(one - expected) - Math.abs(other - expected));
      if (at === undefined) throw unconfirmed("the option is no longer shown");
      const left = at - next.selected;
      if (left * step < 0 || Math.abs(left) >= Math.abs(distance)) throw unconfirmed("the highlight skips that option");
      distance = left;
    }
  }

  /** Scrolls to the option that has exactly this text while it is highlighted. */
  async scrollTo(option: string): Promise<void> {
    const at = this.menu.options.indexOf(option);
    const first = at !== -1 && at < this.menu.selected ? -1 : 1;
    for (const step of [first, -first]) {
      const from = this.option;
      while (this.option !== option && (await this.#step(step)) && this.option !== from);
    }
    if (this.option !== option) throw unconfirmed(`the menu has no option ${JSON.stringify(option)}`);
  }

  /** Visits every option, in view or not, and gives each one's text and whether it is ticked. */
  async visitAll(): Promise<Map<string, boolean>> {
    const start = this.option;
    const downwards = new Map([[start, this.isTicked]]);
    while (await this.#step(1)) {
      // Some lists go round.
      if (this.option === start) return downwards;
      downwards.set(this.option, this.isTicked);
    }
    const all: [string, boolean][] = [];
    do all.unshift([this.option, this.isTicked]);
    while (await this.#step(-1));
    return new Map(all);
  }

  /** Presses an arrow, and tells whether the highlight moved. */
  async #step(step: number): Promise<boolean> {
    if (++this.#steps > MAX_STEPS) throw unconfirmed("the list has no end");
    const [driver, keyboard, before] = [this.#driver, this.#keyboard, this.#shown];
    const keys = before.isRow ? ["left", "right"] : ["up", "down"];
    const [key, opposite] = (step > 0 ? keys.reverse() : keys) as [string, string];
    // At the end of a list, no answer is due. Where the kernel shows that the key has been read, a short wait will do.
    const { sample, program } = driver.state;
    const isWatched = sample?.kernel.reading !== undefined && program.profile.kind !== "relay";
    const isAtEnd = this.menu.options[this.menu.selected + step] === undefined;
    let next = await press(driver, keyboard, key, before, isAtEnd && isWatched ? MS.still : MS.slowAnswer);
    // In some dialogs the focus goes on from the end of the list to the buttons.
    if (next?.kind === "arrows" && next.isRow && !before.isRow) next = await press(driver, keyboard, opposite, next);
    this.#accept(next);
    return this.#shown.selected !== before.selected || !hasSameOptions(this.#shown, before);
  }

  #accept(next: ShownMenu | null): void {
    const { question, checked } = this.#shown;
    if (next?.kind !== "arrows" || next.question !== question || !next.checked !== !checked)
      throw unconfirmed("the menu went away");
    this.#shown = next;
  }
}
