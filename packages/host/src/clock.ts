import { pause } from "@pstdio/plumbing/async";

/** The host's only source of time, so that a test can replace it with one that the test advances. */
export interface Clock {
  /** Whether timeouts fire only when a test advances the clock. */
  readonly isManual: boolean;
  /** Epoch milliseconds, for times that are stored or reported. */
  now(): number;
  /** Monotonic milliseconds, for durations. They follow real time even on a manual clock. */
  elapsed(): number;
  /** Starts a timeout. It calls back once, and returns a way to cancel. */
  after(ms: number, callback: () => void): () => void;
  /** Gives a program time to act. Programs run in real time, so this ends by itself even on a manual clock. */
  pause(ms: number, signal?: AbortSignal): Promise<void>;
}

// A test's fake timers replace `performance` too. `pause` goes on in real time, so what it is measured by must as well.
export const realPerformance = performance;

export const systemClock: Clock = {
  isManual: false,
  now: () => Date.now(),
  elapsed: () => realPerformance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  pause,
};

/** Resolves `true` when `promise` settles, or `false` once `ms` have passed. */
export function settlesWithin(clock: Clock, ms: number, promise: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = clock.after(ms, () => resolve(false));
    const settled = (): void => {
      cancel();
      resolve(true);
    };
    promise.then(settled, settled);
  });
}
