import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/rpc/internal";

/** Some of a session's output, and the offset of its first byte. */
export interface Excerpt {
  start: number;
  bytes: Uint8Array;
}

/** The last `capacity` bytes of a session's output, in memory. */
export class Tail {
  readonly #bytes = new ByteQueue();
  readonly #capacity: number;
  /** The offset of the first byte still held. */
  start = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  append(bytes: Uint8Array): void {
    this.#bytes.push(bytes);
    const excess = this.#bytes.length - this.#capacity;
    if (excess > 0) this.start += this.#bytes.take(excess).length;
  }

  /** Up to a chunk from `since`, or from the oldest byte if that is later. */
  read(since: number): Excerpt {
    const start = Math.max(since, this.start);
    return { start, bytes: this.#bytes.peek().subarray(start - this.start, start - this.start + MAX_CHUNK_BYTES) };
  }
}
