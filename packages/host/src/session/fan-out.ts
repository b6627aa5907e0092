import { type Channel, type Exit, MAX_CHUNK_BYTES, type Output } from "@pstdio/contract";
import { isBytes } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { immutableCopy } from "@pstdio/plumbing/immutable-chunks";
import { RpcError } from "@pstdio/rpc";

/** How a session ended. An `error` means that it could not start or that its device broke, and `exit` is then empty. */
export interface Ending {
  exit: Exit;
  error?: RpcError;
}

export type Size = { cols: number; rows: number };

/** One reader of a session. `end` may come while it still holds output, so it must deliver that output first. */
export interface Subscriber {
  opened?(channel: Channel): void;
  /** The provider gets its acknowledgement when every subscriber's promise has resolved. Never change `chunk`. */
  data?(chunk: Uint8Array, pipe?: "stderr"): Promise<unknown> | undefined;
  /** Called with the size that applies to the output from here on. */
  resized?(cols: number, rows: number): void;
  end?(ending: Ending): void;
}

/**
 * How much output is taken from a killed program without waiting for subscribers. It is more than any kernel buffers.
 */
const LAST_OUTPUT_BYTES = 4 * 1024 * 1024;

/** Passes a provider's chunks to subscribers, one at a time, and acknowledges each when they all have room. */
export class FanOut {
  readonly subscribers = new Set<Subscriber>();
  #acknowledge: (() => void) | undefined;
  #unheldBytes = 0;
  /** A size that the device has been asked for, and subscribers have not heard of yet. */
  #askedSize: Size | undefined;

  get isWaiting(): boolean {
    return this.#acknowledge !== undefined;
  }

  /** Describes the rule of flow control that a provider breaks by sending `chunk`, if it breaks one. */
  faultIn(chunk: unknown): string | undefined {
    if (!isBytes(chunk)) return "a chunk that is not a Uint8Array";
    if (chunk.length === 0) return "an empty chunk";
    if (chunk.length > MAX_CHUNK_BYTES) return `a chunk of ${chunk.length} bytes, over the limit of ${MAX_CHUNK_BYTES}`;
    return this.#acknowledge && "a second chunk before the first was acknowledged";
  }

  /**
   * Resizes the device, and tells subscribers once it has. If output arrives before the device answers, it may already
   * be drawn for the new size, so subscribers are told early. If the device then refuses, they are told the old size
   * again.
   */
  async resize(size: Size, before: Size, resizeDevice: () => Promise<void>): Promise<void> {
    this.#askedSize = size;
    try {
      await resizeDevice();
    } catch (error) {
      this.#askedSize = this.#askedSize ? undefined : before;
      throw error;
    } finally {
      this.#announceSize();
    }
  }

  #announceSize(): void {
    const size = this.#askedSize;
    this.#askedSize = undefined;
    if (size) for (const subscriber of this.subscribers) subscriber.resized?.(size.cols, size.rows);
  }

  write(chunk: Uint8Array, pipe?: "stderr"): Promise<void> {
    this.#announceSize();
    return new Promise((resolve) => {
      const acknowledge = (): void => {
        if (this.#acknowledge === acknowledge) this.#acknowledge = undefined;
        resolve();
      };
      this.#acknowledge = acknowledge;
      // Subscribers get a copy, since they may keep it after the acknowledgement, when the provider may reuse its
      // array.
      const copy = immutableCopy(chunk);
      const waits = [...this.subscribers].map((subscriber) => subscriber.data?.(copy, pipe));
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

export const NO_EXIT: Exit = { code: null, signal: null };

/** The `Output` that a provider is given. It ends once, and fails if the provider breaks flow control. */
export function checkedOutput(fanOut: FanOut, onEnding: (ending: Ending) => void): Output {
  let isOver = false;
  const finish = (ending: Ending): void => {
    if (isOver) return;
    isOver = true;
    onEnding(ending);
  };
  const fail = (message: string): void => finish({ exit: NO_EXIT, error: new RpcError("failed", message) });
  return {
    write(chunk, pipe) {
      const fault = fanOut.faultIn(chunk);
      if (fault) fail(`The provider sent ${fault}`);
      return isOver ? Promise.resolve() : fanOut.write(chunk, pipe);
    },
    end: (exit) => finish({ exit: { code: exit?.code ?? null, signal: exit?.signal ?? null } }),
    fail: (error) => fail(messageOf(error)),
  };
}
