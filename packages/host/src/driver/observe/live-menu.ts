import type { Probe } from "@pstdio/contract";
import { ignorable } from "@pstdio/rpc/internal/async";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import type { Session } from "../../session/session.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Activity } from "./activity.ts";

type Parts = { session: Session; screen: LiveScreen; activity: Activity };

/** Tells a menu that is waiting for an answer from one that is only left on the screen. */
export class LiveMenu {
  readonly #parts: Parts;
  /** The context of the menu last answered, for as long as it is seen to stay on the screen. */
  #answered: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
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
