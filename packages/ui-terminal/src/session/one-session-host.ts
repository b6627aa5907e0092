import type { TerminalSessionEvent, TerminalSessionOperation } from "@pstdio/contract";
import type { GuestHost } from "@pstdio/sdk/extensions";

/**
 * A `GuestHost` in the page that serves a single session. With it, a bridge that has no real host behind it still gets
 * its buffering and its order of events from `createTerminalSessionBridge`.
 */
export class OneSessionHost implements GuestHost {
  readonly #sessionId: string;
  readonly #perform: (operation: TerminalSessionOperation) => Promise<void> | undefined;
  #listener: ((event: unknown) => unknown) | undefined;

  /** `perform` gets every operation but `open`. If it returns a promise, the call waits for that. */
  constructor(sessionId: string, perform: (operation: TerminalSessionOperation) => Promise<void> | undefined) {
    this.#sessionId = sessionId;
    this.#perform = perform;
  }

  /** The bridge listens from the session's opening until its exit. */
  get hasListener(): boolean {
    return this.#listener !== undefined;
  }

  emit(event: TerminalSessionEvent): unknown {
    return this.#listener?.({ sessionId: this.#sessionId, ...event });
  }

  async call(_method: string, params: unknown): Promise<unknown> {
    const call = params as TerminalSessionOperation;
    if (call.operation === "open") return { operation: "open", sessionId: this.#sessionId };
    const performing = this.#perform(call);
    if (performing) await performing;
    return { operation: call.operation, accepted: true };
  }

  onEvent(_scope: string, handler: (event: unknown) => unknown): () => void {
    this.#listener = handler;
    return () => {
      this.#listener = undefined;
    };
  }
}
