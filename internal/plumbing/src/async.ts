interface Fan {
  callbacks: Set<() => void>;
  fire(): void;
}

const fans = new WeakMap<AbortSignal, Fan>();

/**
 * Calls back when `signal` fires, or at once if it has already, and returns a function that unsubscribes. All callbacks
 * share one listener, because Node warns of a leak beyond ten, and one signal here may own hundreds of calls.
 */
export function onAbort(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  if (!signal || signal.aborted) return () => {};

  let fan = fans.get(signal);
  if (!fan) {
    const callbacks = new Set<() => void>();
    const fire = (): void => {
      for (const each of callbacks) each();
      callbacks.clear();
    };
    fan = { callbacks, fire };
    fans.set(signal, fan);
  }
  const { callbacks, fire } = fan;
  const entry = (): void => callback();
  if (callbacks.size === 0) signal.addEventListener("abort", fire, { once: true });
  callbacks.add(entry);
  return () => {
    if (callbacks.delete(entry) && callbacks.size === 0) signal.removeEventListener("abort", fire);
  };
}

/** A controller that also aborts when any of `parents` does. Abort it when you are done, or they keep it in memory. */
export function childController(...parents: (AbortSignal | undefined)[]): AbortController {
  const controller = new AbortController();
  for (const parent of parents) {
    onAbort(
      controller.signal,
      onAbort(parent, () => controller.abort(parent?.reason)),
    );
  }
  return controller;
}

/**
 * Runs `work` with a signal that fires with any of `parents`. If one has fired already, it rejects without running it.
 */
export async function untilAny<Result>(
  parents: (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = childController(...parents);
  try {
    controller.signal.throwIfAborted();
    return await work(controller.signal);
  } finally {
    // With no reason given, each abort would build an exception and its stack.
    controller.abort(null);
  }
}

/** Settles as `value` does, or rejects with the signal's reason as soon as that fires. */
export function unlessAborted<Value>(value: Value, signal: AbortSignal | undefined): Promise<Awaited<Value>> {
  return new Promise((resolve, reject) => {
    const stopWatching = onAbort(signal, () => reject(signal?.reason));
    Promise.resolve(value).finally(stopWatching).then(resolve, reject);
  });
}

// Keep the real timers, so that a test's fake ones do not stop work that is paced by a real program or a real wire.
const [realSetTimeout, realClearTimeout] = [setTimeout, clearTimeout];
// Node keeps running timers for as long as one is due. Without `setImmediate`, polling loops could starve its I/O.
const realSetImmediate = (globalThis as { setImmediate?(callback: () => void): unknown }).setImmediate;

/** Resolves after `ms` of real time, or rejects with the signal's reason as soon as that fires. */
export function pause(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout>;
  const elapsed = new Promise<void>((resolve) => {
    timer = realSetTimeout(() => (realSetImmediate ? realSetImmediate(resolve) : resolve()), ms);
  });
  return unlessAborted(elapsed, signal).finally(() => realClearTimeout(timer));
}

/** Resolves once other waiting work has had its turn. */
export function nextTurn(): Promise<void> {
  return realSetImmediate ? new Promise((resolve) => realSetImmediate(resolve)) : pause(0);
}

export interface Deferred<Value = void> {
  readonly promise: Promise<Value>;
  resolve(value: Value): void;
  reject(error: unknown): void;
}

/** `Promise.withResolvers`, which Node 20 lacks. */
export function deferred<Value = void>(): Deferred<Value> {
  let resolve!: (value: Value) => void;
  let reject!: (error: unknown) => void;
  const promise = new Promise<Value>((onValue, onError) => {
    resolve = onValue;
    reject = onError;
  });
  return { promise, resolve, reject };
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** The same promise, which may now go unawaited without causing an unhandled rejection. */
export function ignorable<Value>(promise: Promise<Value>): Promise<Value> {
  promise.catch(() => {});
  return promise;
}

/** Gives a function that starts each task only when those before it have settled. */
export function oneAtATime(): <Result>(task: () => Promise<Result>) => Promise<Result> {
  let last = Promise.resolve();
  // Discarding the outcome keeps a large result from staying in memory until the next task.
  const discard = (): void => {};
  return (task) => {
    const result = last.then(task);
    last = result.then(discard, discard);
    return result;
  };
}

/** The handlers of one event. One that throws is reported, and does not affect the others. */
export class Handlers<Args extends unknown[]> {
  readonly #entries = new Set<{ handler: (...args: Args) => unknown }>();

  get size(): number {
    return this.#entries.size;
  }

  add(handler: (...args: Args) => unknown): () => void {
    const entry = { handler };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }

  /** If any handler returns a promise, so does this. It resolves when they have all settled. */
  emit(...args: Args): Promise<unknown> | undefined {
    let pending: Promise<unknown> | undefined;
    for (const entry of [...this.#entries]) {
      const result = this.#entries.has(entry) ? callHandler(entry.handler, ...args) : undefined;
      if (result) pending = pending ? Promise.all([pending, result]) : result;
    }
    return pending;
  }
}

/** Resolves when `event` next fires. A wait that is given up leaves no handler behind. */
export function nextEvent(event: Handlers<[]>, signal: AbortSignal): Promise<void> {
  const fired = deferred();
  return unlessAborted(fired.promise, signal).finally(event.add(fired.resolve));
}

/** Calls an app's handler. If it throws or rejects, the error is logged and does not reach the session. */
export function callHandler<Args extends unknown[]>(
  handler: (...args: Args) => unknown,
  ...args: Args
): Promise<unknown> | undefined {
  try {
    const result = handler(...args);
    return isThenable(result) ? Promise.resolve(result).catch(console.error) : undefined;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
