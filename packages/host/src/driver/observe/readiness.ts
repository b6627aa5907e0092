import { type Probe, READY_TIMEOUT_MS, SETTLE_TIMEOUT_MS, UNREAD_TIMEOUT_MS } from "@pstdio/contract";
import { nextTurn } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { Activity } from "./activity.ts";
import type { Kernel } from "./kernel.ts";

/** While the program is busy, the gap between samples is a tenth of the time waited so far, within these bounds. */
const BUSY_GAP_MS = { least: 1, most: 50 };
const CALM_GAP_MS = 4;
/** How many calm samples must come in a row. In an event loop, one can fall between a read and the redraw after it. */
const CALM_SAMPLES = { blocked: 2, otherwise: 5 };
/** How many samples in a row must find a program at work for it to be loading. One that polls is mostly asleep. */
const LOADING_SAMPLES = 3;
/** An event loop may put off its echo with a timer, and some never echo. */
const ECHO_WAIT_MS = 500;
/** After this, output no longer counts against calm: the program is one that never stops drawing. */
const DRAWING_WAIT_MS = 1000;
/** How long a read of the screen waits for a program that is drawing without having had input. */
const FRAME_WAIT_MS = 250;
/** A program that has gone to sleep on its last input may still answer it within this. */
const ANSWER_WAIT_MS = 1000;
/** Where the kernel cannot tell, silence is the only evidence, so more of it is needed. */
const BLIND = { quietMs: 100, firstQuietMs: 300, echoWaitMs: 1000, firstOutputMs: 3000 };

/** Tells when a program has taken its input and has finished drawing, so that the next key, or a read, can follow. */
export class Readiness {
  /** Whether the last input was text. */
  expectsEcho = false;
  readonly #kernel: Kernel;
  readonly #activity: Activity;
  readonly #clock: Clock;
  /** When the program was first seen to read its terminal, or when the wait for that ran out. */
  #readyAt: number | undefined;
  /** When the program was last seen at work before its first output. It is then taken to be still loading. */
  #loadingAt = -Infinity;
  #whenRead: Promise<number> | undefined;

  constructor({ kernel, activity, clock }: { kernel: Kernel; activity: Activity; clock: Clock }) {
    this.#kernel = kernel;
    this.#activity = activity;
    this.#clock = clock;
  }

  /** Resolves with the time at which the program had read all its input, or at which the wait for that ran out. */
  whenRead(): Promise<number> {
    const deadline = (): number => this.#activity.inputAt + UNREAD_TIMEOUT_MS;
    this.#whenRead ??= this.untilRead(deadline).then(() => {
      this.#whenRead = undefined;
      return this.#clock.elapsed();
    });
    return this.#whenRead;
  }

  /** Resolves whether the program read all its input before the deadline. */
  async untilRead(deadline: () => number, signal?: AbortSignal): Promise<boolean> {
    const began = this.#clock.elapsed();
    while ((await this.#kernel.probe()).hasUnreadInput) {
      if (this.#clock.elapsed() >= deadline()) return false;
      await this.#backOff(began, signal);
    }
    return true;
  }

  /** Waits until the program is ready for more input, but not past `latest`. It resolves the last probe. */
  async forInput(latest: () => number, signal: AbortSignal): Promise<Probe> {
    const began = this.#clock.elapsed();
    const deadline = (): number => {
      const settledBy = Math.max(began, this.#readyAt ?? began) + SETTLE_TIMEOUT_MS;
      return Math.min(latest(), Math.max(this.#startDeadline(), this.#loadingDeadline(), settledBy));
    };
    const probe = await this.#untilCalm(deadline, () => false, signal);
    this.#readyAt ??= this.#clock.elapsed();
    return probe;
  }

  /** Waits until the screen shows the effect of the input so far. It does not wait long for a program that is not reading. */
  async forReading(signal: AbortSignal): Promise<void> {
    const activity = this.#activity;
    const began = this.#clock.elapsed();
    const deadline = (): number =>
      Math.max(
        this.#startDeadline(),
        activity.inputAt + SETTLE_TIMEOUT_MS,
        Math.max(began, this.#readyAt ?? began) + FRAME_WAIT_MS,
      );
    const isDeaf = ({ reading, isRunning }: Probe): boolean =>
      reading === "no" &&
      !isRunning &&
      (activity.outputAt > -Infinity || activity.since(activity.startedAt) >= SETTLE_TIMEOUT_MS) &&
      activity.since(activity.inputAt) >= ANSWER_WAIT_MS;
    await this.#untilCalm(deadline, isDeaf, signal);
  }

  #startDeadline(): number {
    return this.#readyAt === undefined ? this.#activity.startedAt + READY_TIMEOUT_MS : -Infinity;
  }

  /** A busy machine can take far longer than usual to load a program, and input that comes before that may be lost. */
  #loadingDeadline(): number {
    if (this.#readyAt !== undefined) return -Infinity;
    return Math.min(this.#loadingAt + SETTLE_TIMEOUT_MS, this.#activity.startedAt + UNREAD_TIMEOUT_MS);
  }

  async #untilCalm(deadline: () => number, isAlsoCalm: (probe: Probe) => boolean, signal: AbortSignal): Promise<Probe> {
    const began = this.#clock.elapsed();
    const isFirst = this.#readyAt === undefined;
    let calm = { since: began, samples: 0 };
    let runningSamples = 0;
    while (true) {
      const probe = await this.#kernel.probe();
      const now = this.#clock.elapsed();
      const isReading = this.#isReading(probe);
      if (isReading) this.#readyAt ??= now;
      const mindsDrawing = now - Math.max(began, this.#readyAt ?? now) < DRAWING_WAIT_MS;
      const quietMs = probe.reading ? 0 : isFirst ? BLIND.firstQuietMs : BLIND.quietMs;
      const { outputAt } = this.#activity;
      runningSamples = probe.isRunning ? runningSamples + 1 : 0;
      if (runningSamples >= LOADING_SAMPLES && outputAt === -Infinity) this.#loadingAt = now;
      const isDrawing = mindsDrawing && (probe.hasUnreadOutput || outputAt > calm.since || now - outputAt < quietMs);
      const isBusy =
        !isReading || probe.isRunning || probe.hasUnreadInput || isDrawing || this.#owesEcho(probe, quietMs);
      calm = isBusy && !isAlsoCalm(probe) ? { since: now, samples: 0 } : { ...calm, samples: calm.samples + 1 };

      const isBlocked = probe.reading === "blocked";
      if (calm.samples >= CALM_SAMPLES[isBlocked ? "blocked" : "otherwise"] || now >= deadline()) return probe;
      if (calm.samples === 0) await this.#backOff(began, signal);
      else await (isBlocked ? nextTurn() : this.#clock.pause(CALM_GAP_MS, signal));
    }
  }

  #isReading({ reading }: Probe): boolean {
    if (reading) return reading !== "no";
    const { outputAt, startedAt } = this.#activity;
    return this.#readyAt !== undefined || outputAt > -Infinity || this.#activity.since(startedAt) > BLIND.firstOutputMs;
  }

  #owesEcho({ reading }: Probe, quietMs: number): boolean {
    const { outputAt, inputAt } = this.#activity;
    const echoWaitMs = reading === undefined ? BLIND.echoWaitMs : reading === "listening" ? ECHO_WAIT_MS : 0;
    return outputAt < inputAt && this.#activity.since(inputAt) < (this.expectsEcho ? echoWaitMs : quietMs);
  }

  #backOff(began: number, signal: AbortSignal | undefined): Promise<void> {
    const gapMs = Math.min(Math.max(this.#activity.since(began) / 10, BUSY_GAP_MS.least), BUSY_GAP_MS.most);
    return this.#clock.pause(gapMs, signal);
  }
}
