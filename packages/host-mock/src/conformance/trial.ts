import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { pause } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";

/** Long enough for a login on a loaded machine. It is only there to end a hang, since no check measures speed. */
const DEFAULT_TIMEOUT_MS = 15_000;

/** How long to watch for something that must not happen. A slow machine can hide a fault, but never invent one. */
const WATCH_MS = 150;

/** The watch is made of several short sleeps, so that one long stall of the event loop does not use it up. */
const WATCH_TURNS = 15;

const POLL_MS = 2;

/** One run of a check. It sets the deadlines, keeps the first fault, and cleans up afterwards. */
export class Trial {
  readonly #timeoutMs: number;
  readonly #cleanUps: { what: string; run(): unknown }[] = [];
  #fault: Error | undefined;
  #isOver = false;

  constructor(timeoutMs = DEFAULT_TIMEOUT_MS) {
    this.#timeoutMs = timeoutMs;
  }

  get fault(): Error | undefined {
    return this.#fault;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Fails the check from a callback, where throwing would reach only the code under test. */
  report(fault: unknown): void {
    this.#fault ??= fault instanceof Error ? fault : new Error(messageOf(fault));
  }

  async within<Value>(what: string, work: Value | PromiseLike<Value>): Promise<Value> {
    const result = Promise.resolve(work);
    if (await settlesWithin(systemClock, this.#timeoutMs, result)) return result;
    throw this.#late(what);
  }

  async until(what: string, isDone: () => unknown): Promise<void> {
    const deadline = performance.now() + this.#timeoutMs;
    while (true) {
      if (this.#fault) throw this.#fault;
      if (await isDone()) return;
      if (performance.now() > deadline) throw this.#late(what);
      await pause(POLL_MS);
    }
  }

  /** Waits a little, so that something which must not happen has the chance to. */
  async watch(): Promise<void> {
    for (let turn = 0; turn < WATCH_TURNS; turn++) await pause(WATCH_MS / WATCH_TURNS);
    if (this.#fault) throw this.#fault;
  }

  defer(what: string, run: () => unknown): void {
    this.#cleanUps.unshift({ what, run });
  }

  /** Runs every clean-up, newest first, and throws the first of their errors. */
  async finish(): Promise<void> {
    this.#isOver = true;
    const errors: unknown[] = [];
    for (const { what, run } of this.#cleanUps) {
      await this.within(what, Promise.resolve().then(run)).catch((error) => errors.push(error));
    }
    if (errors.length > 0) throw errors[0];
  }

  #late(what: string): Error {
    return new Error(`waited ${this.#timeoutMs} ms for ${what}`);
  }
}
