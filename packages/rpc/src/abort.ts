interface Fan {
  callbacks: Set<() => void>;
  fire(): void;
}

const fans = new WeakMap<AbortSignal, Fan>();

/**
 * Calls back when `signal` fires, at once if it has, and returns the unsubscribe. All callbacks share one listener,
 * because Node warns of a leak beyond ten, and one signal here may own hundreds of calls.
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

/** A controller that also fires with any of `parents`. Abort it when done, so that they let go of it. */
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

/** Runs `work` with a signal that fires with any of `parents`, unless one has fired already. */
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

// Taken now, so that a test's fake timers do not stop what is paced by a real program or a real wire.
const [realSetTimeout, realClearTimeout] = [setTimeout, clearTimeout];
// Node runs timers for as long as any is due, so loops that poll could otherwise keep it from reading anything.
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
