import type { Probe } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import type { Session } from "../../session/session.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Activity } from "./activity.ts";
import type { Kernel } from "./kernel.ts";

type Parts = { session: Session; screen: LiveScreen; activity: Activity; kernel: Kernel; clock: Clock };

interface Look {
  menu: ShownMenu | null;
  /** Whether there may be a menu that this look missed. */
  isInDoubt?: boolean;
  isRunning?: boolean | undefined;
}

/** A menu that is in doubt is given up after this many looks in a row at a program that is at rest. */
const LOOKS_AT_REST = 5;
const LOOK_GAP_MS = 10;
/** It is also given up after this long, for a program that keeps running. */
const DOUBT_MS = 1000;

/** Tells a menu that is waiting for an answer from one that is only left on the screen. */
export class LiveMenu {
  readonly #parts: Parts;
  /** The context of the menu last answered, for as long as it is seen to stay on the screen. */
  #answered: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /**
   * The menu that the program is waiting on. One look can miss it, because the screen may be half drawn, and an event
   * loop is not seen to read while it draws or collects garbage. So this looks again while either may be the case.
   */
  async find(): Promise<ShownMenu | null> {
    const { activity, clock } = this.#parts;
    const began = clock.elapsed();
    let looksAtRest = 0;
    while (true) {
      const { menu, isInDoubt, isRunning } = await this.look();
      looksAtRest = isRunning ? 0 : looksAtRest + 1;
      if (!isInDoubt || looksAtRest === LOOKS_AT_REST || activity.since(began) >= DOUBT_MS) return menu;
      await clock.pause(LOOK_GAP_MS);
    }
  }

  /** A single look, for a caller that would rather miss a menu than wait. */
  async look(): Promise<Look> {
    const { session, screen, kernel } = this.#parts;
    if (session.hasEnded) return { menu: null };
    const first = await screen.glance();
    const probe = first.menu || first.isSynchronizing ? await kernel.steadyProbe() : undefined;
    // The screen must be at least as new as the probe, or a reader of a later question would seem to be at this menu.
    const { menu, isSynchronizing } = probe && !session.hasEnded ? await screen.glance() : first;
    const isInDoubt = menu ? probe?.reading === "no" : isSynchronizing;
    return { menu: this.ifLive(menu, probe ?? {}), isInDoubt, isRunning: probe?.isRunning };
  }

  /** `shown`, if the program is waiting on it. */
  ifLive(shown: ShownMenu | null, { reading, isCanonical }: Probe): ShownMenu | null {
    const { session, activity } = this.#parts;
    if (this.#isAnswered(shown) || session.hasEnded || reading === "no") return null;
    // At a shell's prompt, a typed answer would join the command line, and Enter would run it.
    if (shown?.kind === "typed" && session.marks.latest?.kind === "prompt" && !activity.hasEnterSinceMark) return null;
    // Arrow keys cannot reach a program that is handed whole lines.
    return isCanonical && shown?.kind === "arrows" ? null : shown;
  }

  /** Watches the output, so that the same menu counts as new when it comes back, even if nobody looked in between. */
  rememberAnswered(context: string): void {
    const { session, screen } = this.#parts;
    this.#answered = context;
    const look = async (): Promise<void> => {
      if (this.#answered !== context || !this.#isAnswered((await screen.glance()).menu)) stop();
    };
    const stop = session.subscribe({ data: () => void ignorable(look()) });
  }

  #isAnswered(shown: ShownMenu | null): boolean {
    if (shown?.context !== this.#answered) this.#answered = undefined;
    return this.#answered !== undefined;
  }
}
