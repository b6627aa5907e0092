/** How much later than usual an acknowledgement may be, as links jitter, before that shows a queue at the receiver. */
const LATE = { factor: 1.5, extraMs: 4 };

/** Smaller chunks make no queue, and timing each would take more memory than it does. */
const TIMED_BYTES = 1024;

/**
 * Decides how much of its window a sender uses. A long link needs all of it. At a slow receiver, a full window is only
 * a queue that delays the effect of a Ctrl-C. So the sender uses less while acknowledgements come later than they do
 * with no queue.
 */
export class Credit {
  readonly #window: number;
  /** Twice what a receiver may keep back, so that it always has credit to return. */
  readonly #leastLimit: number;
  /** The chunks in flight, by the credit used up to their ends. */
  readonly #timed = new Map<number, { sentAt: number; isUnqueued: boolean }>();
  #limit: number;
  #used = 0;
  #returned = 0;
  #unqueuedMs = Infinity;

  /** A lockstep stream has no queue, and its chunks must stay whole. */
  constructor(window: number, lockstep = false) {
    this.#window = window;
    this.#limit = window;
    this.#leastLimit = lockstep ? window : Math.ceil(window / 4);
  }

  get inFlight(): number {
    return this.#used - this.#returned;
  }

  /** The bytes that are worth sending now. */
  get room(): number {
    return Math.max(0, this.#limit - this.inFlight);
  }

  use(cost: number): void {
    this.#used += cost;
    if (cost < TIMED_BYTES) return;
    this.#timed.set(this.#used, { sentAt: performance.now(), isUnqueued: this.inFlight <= this.#leastLimit });
  }

  restore(granted: number): void {
    const bytes = Math.max(0, Math.min(granted, this.inFlight));
    this.#returned += bytes;
    const chunk = this.#timed.get(this.#returned);
    for (const end of this.#timed.keys()) {
      if (end > this.#returned) break;
      this.#timed.delete(end);
    }
    if (!chunk) return;
    const tookMs = performance.now() - chunk.sentAt;
    // Measure the link again whenever there is no queue, so that a link that has become slower is not taken for one.
    if (chunk.isUnqueued || tookMs < this.#unqueuedMs) this.#unqueuedMs = tookMs;
    const isLate = tookMs > LATE.factor * this.#unqueuedMs + LATE.extraMs;
    const limit = this.#limit + Math.round(isLate ? -bytes / 2 : bytes / 4);
    this.#limit = Math.max(this.#leastLimit, Math.min(this.#window, limit));
  }
}
