import { isThenable } from "@pstdio/rpc/internal";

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

  clear(): void {
    this.#entries.clear();
  }
}

/** Calls an app's handler, whose failure must not reach the session. */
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
