import type { Channel, Probe } from "@pstdio/contract";
import { nextTurn } from "@pstdio/plumbing/async";
import { type Clock, settlesWithin } from "../clock.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Session } from "../session/session.ts";
import { MS } from "./durations.ts";
import type { DriverEvent, Happening } from "./events.ts";
import { type DriverState, quietMs, type Setup, type Verdict } from "./state.ts";
import { initialState, step } from "./step.ts";

/**
 * What a wait needs to hear of.
 * - `"event"`: each event as it comes, with no sampling.
 * - `"sample"`: samples of the kernel, which never wait for the screen.
 * - `"verdict"`: verdicts, for a caller who is held up until then.
 * - `"watch"`: verdicts, for a caller who only wants to hear of a change, and may do so for days.
 */
export type Need = "event" | "sample" | "verdict" | "watch";

export interface Listener {
  need: Need;
  hear(event: DriverEvent): void;
}

/** How many of a host's sessions are idle. The more there are, the more seldom each is sampled. */
export type IdleSessions = Record<keyof typeof MS.idleShare, number>;

export interface SamplerParts {
  session: Session;
  screen: LiveScreen;
  clock: Clock;
  setup: Setup;
  idle: IdleSessions;
  /** Is given every event, to record a trace. */
  record?: ((event: DriverEvent) => void) | undefined;
  /** Whether input is on its way to the device. */
  hasQueuedInput(): boolean;
}

/** Holds a program's state, and feeds it events. It is the only loop that polls, and runs only while somebody waits. */
export class Sampler {
  state: DriverState;
  readonly clock: Clock;
  /** The number of the next sample to begin. */
  nextSample = 1;
  readonly #parts: SamplerParts;
  readonly #listeners = new Set<Listener>();
  readonly #needs: Record<Need, number> = { event: 0, sample: 0, verdict: 0, watch: 0 };
  /** The first sample that the newest wait can use. */
  #wantedSample = 0;
  #loop: { kind: "stopped" | "sampling" } | { kind: "asleep"; until: number; wake(): void } = { kind: "stopped" };
  /** Until then, no event brings a sample forward. Only a new wait, or input that is being paced, does. */
  #restsUntil = -Infinity;
  /** A probe that has passed its timeout. No other is sent until it settles. */
  #overdue: Promise<unknown> | undefined;

  constructor(parts: SamplerParts) {
    this.#parts = parts;
    this.clock = parts.clock;
    this.state = initialState(parts.clock.elapsed(), parts.setup);
  }

  /** Whether the screen should send its summary with its reaction to the output that has just been dispatched. */
  get wantsSummary(): boolean {
    const { answered, wakeAt, now } = this.state;
    return answered !== undefined || (this.#needsVerdict && Math.max(wakeAt, this.#restsUntil) <= now);
  }

  dispatch(happening: Happening): void {
    const event = { ...happening, at: this.clock.elapsed() };
    this.#parts.record?.(event);
    const { verdict } = this.state;
    this.state = step(this.state, event, this.#parts.setup);
    if (this.state.verdict !== verdict) this.#restsUntil = event.at + this.#restMsAfter(verdict);
    for (const listener of this.#listeners) listener.hear(event);
    if (this.state.unjudged) this.#parts.screen.summarise();
    const loop = this.#loop;
    if (loop.kind === "asleep" && (this.state.wakeAt < loop.until || this.#isLate || !this.#isNeeded)) loop.wake();
  }

  listen(listener: Listener): () => void {
    this.#listeners.add(listener);
    this.#needs[listener.need]++;
    if (listener.need !== "event") {
      this.#wantedSample = this.nextSample;
      if (this.#loop.kind === "asleep") this.#loop.wake();
      else if (this.#loop.kind === "stopped") void this.#run();
    }
    return () => {
      if (this.#listeners.delete(listener)) this.#needs[listener.need]--;
      if (this.#loop.kind === "asleep" && !this.#isNeeded) this.#loop.wake();
    };
  }

  get #needsVerdict(): boolean {
    return this.#needs.verdict + this.#needs.watch > 0;
  }

  get #isNeeded(): boolean {
    return (this.#needsVerdict || this.#needs.sample > 0) && this.state.phase.kind !== "ended";
  }

  /** Whether the newest wait has yet to get a sample that it can use, and none is on its way. */
  get #isLate(): boolean {
    const { verdict, unjudged, streaks } = this.state;
    const isJudging = unjudged !== undefined || streaks.unsteady > 0;
    const lacksVerdict = this.#needsVerdict && !isJudging && (verdict?.sample.number ?? 0) < this.#wantedSample;
    return lacksVerdict || this.nextSample <= this.#wantedSample;
  }

  /** The rest after a new verdict. A watcher is in no hurry, and a huge screen is costly to summarise again. */
  #restMsAfter(before: Verdict | undefined): number {
    const { summary } = this.state.verdict ?? {};
    const cells = summary && summary !== before?.summary ? summary.screen.cols * summary.screen.rows : 0;
    const screenMs = cells * MS.restPerCell;
    if (screenMs > MS.frame) return screenMs;
    return this.#needs.verdict === 0 && this.#needs.watch > 0 ? MS.frame : 0;
  }

  async #run(): Promise<void> {
    while (this.#isNeeded) {
      this.#loop = { kind: "sampling" };
      await this.#sample();
      if (this.#isNeeded && !this.#isLate) await this.#sleep();
      await this.#rest();
      // Let output arrive between two samples, however soon the second is due.
      await nextTurn();
    }
    this.#loop = { kind: "stopped" };
  }

  async #sleep(): Promise<void> {
    const { state } = this;
    const { idle } = this.#parts;
    const isAtRest = this.#needs.sample === 0 && state.streaks.unsteady === 0 && state.phase.kind !== "finishing";
    const isIdle = isAtRest && Math.min(quietMs(state), state.now - state.stirredAt) >= MS.idle;
    const interest = this.#needs.verdict > 0 ? "wait" : "watch";
    const gapMs = isIdle ? Math.max(MS.lull, ++idle[interest] * MS.idleShare[interest]) : state.wakeAt - state.now;
    if (gapMs > 0) await this.#pause(gapMs, state.now + gapMs);
    if (isIdle) idle[interest]--;
  }

  /** A verdict that comes during the rest begins it again. */
  async #rest(): Promise<void> {
    const mayRest = (): boolean =>
      this.#isNeeded && !this.#isLate && this.#needs.sample === 0 && this.state.streaks.unsteady === 0;
    for (let until = -Infinity; until < this.#restsUntil && mayRest(); ) {
      until = this.#restsUntil;
      const leftMs = until - this.clock.elapsed();
      if (leftMs > 0) await this.#pause(leftMs, -Infinity);
    }
  }

  /** An event ends the pause if it makes a sample due before `until`. */
  async #pause(ms: number, until: number): Promise<void> {
    const sleep = new AbortController();
    this.#loop = { kind: "asleep", until, wake: () => sleep.abort(null) };
    await this.clock.pause(ms, sleep.signal).catch(() => {});
  }

  /** Input and output that the host itself still holds count as unread. */
  async #sample(): Promise<void> {
    const { session, hasQueuedInput } = this.#parts;
    const began = { number: this.nextSample++, epoch: this.state.epoch, isForVerdict: this.#needsVerdict };
    const [wasWriting, wasQueued] = [session.queuedBytes > 0, hasQueuedInput()];
    const probe = await (session.channel && !this.#overdue ? this.#probe(session.channel) : undefined);
    const kernel = {
      ...probe,
      hasUnreadInput: wasWriting || probe?.hasUnreadInput,
      hasUnreadOutput: session.isOutputHeld || probe?.hasUnreadOutput,
    };
    const foreground = session.channel?.foreground?.();
    const { seq } = this.state.output;
    this.dispatch({
      type: "sample",
      sample: { ...began, seq, kernel, foreground, hasQueuedInput: wasQueued || hasQueuedInput() },
    });
  }

  /** A probe that takes too long describes a moment that has passed, so it counts as "don't know". */
  async #probe(channel: Channel): Promise<Probe | undefined> {
    const answer = (async () => channel.probe?.())().catch(() => undefined);
    if (await settlesWithin(this.clock, MS.answer, answer)) return answer;
    this.#overdue = answer.then(() => {
      this.#overdue = undefined;
    });
    return undefined;
  }
}
