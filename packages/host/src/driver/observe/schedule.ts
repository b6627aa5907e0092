import type { Clock } from "../../clock.ts";
import type { Activity } from "./activity.ts";
import { LONG_STILL_MS } from "./decide.ts";

/** The gap between two looks is a tenth of the time since the last news, within these bounds. */
const GAP_MS = { least: 1, most: 50 };
/** After this much quiet, more of it changes no decision. Later looks can find only a change that prints nothing. */
const IDLE_AFTER_MS = LONG_STILL_MS + 500;
const IDLE_GAP_MS = 250;
/** Each idle session adds this to the gap between looks, so that a host makes at most 8 looks a second for watchers. */
const IDLE_SHARE_MS = { wait: 10, watch: 125 };

/** A `"wait"` is held up until the state changes. A `"watch"` only wants to hear of it, and may last for days. */
export type Interest = keyof typeof IDLE_SHARE_MS;

/** When a host next looks at each of its programs. The more of them are idle, the more seldom it looks at each. */
export class Schedule {
  readonly #clock: Clock;
  readonly #idle = { wait: 0, watch: 0 };

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Resolves when the next look is due. News cuts the wait short. */
  async untilDue(activity: Activity, interest: Interest): Promise<void> {
    const sinceNewsMs = activity.since(activity.newsAt);
    const isIdle = Math.min(activity.quietMs, sinceNewsMs) >= IDLE_AFTER_MS;
    const gapMs = isIdle
      ? Math.max(IDLE_GAP_MS, ++this.#idle[interest] * IDLE_SHARE_MS[interest])
      : Math.min(sinceNewsMs / 10, GAP_MS.most);
    // Even news has to wait a little, or a flood of it would be looked at piece by piece.
    if (gapMs <= GAP_MS.least) return this.#clock.pause(GAP_MS.least);

    await activity.untilNews(gapMs);
    if (isIdle) this.#idle[interest]--;
  }
}
