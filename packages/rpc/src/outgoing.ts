import { onAbort } from "@pstdio/plumbing/async";
import { abortedError, type RpcError } from "./error.ts";
import { CANCEL, fromWireError, type Message, notification } from "./wire/message.ts";

/** The options of `peer.call`. */
export interface CallOptions<Result = unknown> {
  /** Cancels the call. The call then rejects with `aborted`, and the handler's own signal fires. */
  signal?: AbortSignal;
  /**
   * Called with the result if the handler succeeds although the call was aborted. Use it to release whatever the result
   * names, such as a session that has just opened.
   */
  discard?(result: Result): unknown;
}

interface Pending {
  resolve(result: never): void;
  reject(error: unknown): void;
  unlink?(): void;
}

/** The calls that a peer has made and that await their answers. */
export class OutgoingCalls {
  readonly #send: (message: Message) => void;
  readonly #pending = new Map<Message["id"], Pending>();
  // Ids start at a random number, because after a reload the answers meant for the earlier page may still arrive.
  #nextId = Math.floor(Math.random() * 2 ** 29);

  constructor(send: (message: Message) => void) {
    this.#send = send;
  }

  start<Result>(method: string, params: unknown, { signal, discard }: CallOptions<Result> = {}): Promise<Result> {
    if (signal?.aborted) return Promise.reject(abortedError());
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      const call: Pending = { resolve, reject };
      this.#pending.set(id, call);
      if (signal) {
        call.unlink = onAbort(signal, () => {
          this.#take(id)?.reject(abortedError());
          if (discard) this.#pending.set(id, { resolve: discard, reject() {} });
          this.#send(notification(CANCEL, { id }));
        });
      }
      try {
        this.#send(params === undefined ? { jsonrpc: "2.0", id, method } : { jsonrpc: "2.0", id, method, params });
      } catch (error) {
        this.#take(id)?.reject(error);
      }
    });
  }

  /** Settles the call that a response names. A response to an unknown or aborted call is ignored. */
  settle({ id, result, error }: Message): void {
    const call = this.#take(id);
    if (error != null) call?.reject(fromWireError(error));
    else call?.resolve(result as never);
  }

  rejectAll(error: RpcError): void {
    for (const id of [...this.#pending.keys()]) this.#take(id)?.reject(error);
  }

  #take(id: Message["id"]): Pending | undefined {
    const call = this.#pending.get(id);
    this.#pending.delete(id);
    call?.unlink?.();
    return call;
  }
}
