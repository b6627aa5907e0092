import { type Channel, type Exit, MAX_CHUNK_BYTES } from "@pstdio/contract";
import { toKeep } from "@pstdio/contract/internal";
import type { RpcError } from "@pstdio/rpc";
import { isBytes } from "@pstdio/rpc/internal";

/** How a session ended. With an `error` it could not start or its device broke, and the exit says nothing. */
export interface Ending {
  exit: Exit;
  error?: RpcError;
}

/** One reader of a session. Each keeps its own order, so `end` may come while it still holds output. */
export interface Subscriber {
  opened?(channel: Channel): void;
  /** The provider gets its acknowledgement when every subscriber's promise has resolved. Never change `chunk`. */
  data?(chunk: Uint8Array): Promise<unknown> | undefined;
  /** The device is about to take this size. */
  resized?(cols: number, rows: number): void;
  end?(ending: Ending): void;
}

/** What a killed program may still have written: far more than a kernel or a provider buffers. */
const LAST_OUTPUT_BYTES = 4 * 1024 * 1024;

/** Passes a provider's chunks to subscribers, one at a time, and acknowledges each when they all have room. */
export class FanOut {
  readonly subscribers = new Set<Subscriber>();
  #acknowledge: (() => void) | undefined;
  #unheldBytes = 0;

  get isWaiting(): boolean {
    return this.#acknowledge !== undefined;
  }

  /** How `chunk` would break the provider's side of flow control, if it would. */
  faultIn(chunk: unknown): string | undefined {
    if (!isBytes(chunk)) return "a chunk that is not a Uint8Array";
    if (chunk.length === 0) return "an empty chunk";
    if (chunk.length > MAX_CHUNK_BYTES) return `a chunk of ${chunk.length} bytes, over the limit of ${MAX_CHUNK_BYTES}`;
    return this.#acknowledge && "a second chunk before the first was acknowledged";
  }

  write(chunk: Uint8Array): Promise<void> {
    return new Promise((resolve) => {
      const acknowledge = (): void => {
        if (this.#acknowledge === acknowledge) this.#acknowledge = undefined;
        resolve();
      };
      this.#acknowledge = acknowledge;
      // Subscribers may hold it after the acknowledgement, when the provider is free to reuse its array.
      const copy = toKeep(chunk);
      const waits = [...this.subscribers].map((subscriber) => subscriber.data?.(copy));
      this.#unheldBytes -= copy.length;
      void Promise.all(this.#unheldBytes >= 0 ? [] : waits).then(acknowledge);
    });
  }

  /** Stops waiting for subscribers, so that a paused one cannot hide a killed program's last bytes and its exit. */
  drain(): void {
    this.#unheldBytes = LAST_OUTPUT_BYTES;
    this.#acknowledge?.();
  }

  end(ending: Ending): void {
    for (const subscriber of [...this.subscribers]) subscriber.end?.(ending);
    this.subscribers.clear();
  }
}
