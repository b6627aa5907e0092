import { type Clock, systemClock } from "@pstdio/host/internal";
import { pause } from "@pstdio/plumbing/async";

/** A clock whose timeouts fall due only when a test says so. */
export class ManualClock implements Clock {
  readonly isManual = true;
  readonly pause = pause;
  readonly #startedAt = Date.now();
  #now = this.#startedAt;
  readonly #timers = new Set<{ at: number; callback(): void }>();

  now(): number {
    return this.#now;
  }

  elapsed(): number {
    return systemClock.elapsed() + this.#now - this.#startedAt;
  }

  after(ms: number, callback: () => void): () => void {
    const timer = { at: this.#now + ms, callback };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Fires the timers that fall due, in order, letting what each one starts run before the next. */
  async advance(ms: number): Promise<void> {
    const until = this.#now + ms;
    while (true) {
      await pause(0);
      const [due] = [...this.#timers].filter(({ at }) => at <= until).sort((a, b) => a.at - b.at);
      if (!due) break;
      this.#timers.delete(due);
      this.#now = due.at;
      due.callback();
    }
    this.#now = until;
  }
}
