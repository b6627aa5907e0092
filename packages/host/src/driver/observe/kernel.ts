import type { Channel, Probe } from "@pstdio/contract";
import { nextTurn } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { Session } from "../../session/session.ts";
import { canOnlyRead } from "./decide.ts";

/** A probe that takes longer describes a moment that has passed. */
const PROBE_TIMEOUT_MS = 1000;
/**
 * How many probes are made in search of two calm ones in a row. One calm probe is not enough: a probe is not atomic, and
 * a runtime's background threads start and stop.
 */
const TRIES = 6;
/** The first gap is shorter, since the program has often all but finished. */
const TRY_GAP_MS = { first: 1, later: 2 };

/** What the device's kernel shows of a session's program. Whatever it cannot tell is absent from the answer. */
export class Kernel {
  readonly #session: Session;
  readonly #clock: Clock;
  /** A probe that has passed its timeout. No other is sent until it settles. */
  #overdue: Promise<unknown> | undefined;

  constructor(session: Session, clock: Clock) {
    this.#session = session;
    this.#clock = clock;
  }

  /** One probe. Input and output that the host itself still holds count as unread. */
  async probe(): Promise<Probe> {
    const session = this.#session;
    const hadQueuedInput = session.queuedBytes > 0;
    const probe = session.channel && !this.#overdue ? await this.#ask(session.channel) : undefined;
    return {
      ...probe,
      hasUnreadInput: hadQueuedInput || probe?.hasUnreadInput,
      hasUnreadOutput: session.isOutputHeld || probe?.hasUnreadOutput,
    };
  }

  /** A probe that can be relied on. The program counts as running unless it is seen at rest with its output delivered. */
  async steadyProbe(): Promise<Probe> {
    let wasCalm = false;
    for (let tries = 1; ; tries++) {
      const probe = await this.probe();
      const { reading, isRunning, hasUnreadInput, hasUnreadOutput } = probe;
      if (reading === undefined || hasUnreadInput || (reading === "no" && !isRunning)) return probe;
      // A caller who hears that the program is waiting reads the screen next, so all its output must be there.
      if (wasCalm && !isRunning && !hasUnreadOutput) return probe;
      if (tries === TRIES) return { ...probe, isRunning: true };
      wasCalm = !isRunning;
      const gapMs = tries === 1 ? TRY_GAP_MS.first : TRY_GAP_MS.later;
      await (canOnlyRead(probe) && !hasUnreadOutput ? nextTurn() : this.#clock.pause(gapMs));
    }
  }

  async #ask(channel: Channel): Promise<Probe | undefined> {
    const answer = (async () => channel.probe?.())().catch(() => undefined);
    const waiting = new AbortController();
    const giveUp = (): undefined => {
      this.#overdue = answer.then(() => {
        this.#overdue = undefined;
      });
    };
    const timeout = this.#clock.pause(PROBE_TIMEOUT_MS, waiting.signal).then(giveUp, () => undefined);
    return Promise.race([answer, timeout]).finally(() => waiting.abort(null));
  }
}
