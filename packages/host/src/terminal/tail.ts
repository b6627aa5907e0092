import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/rpc/internal";

/** Some of a session's output, and the offset of its first byte. */
export interface Excerpt {
  start: number;
  bytes: Uint8Array;
}

/** The end of a session's output, in memory. */
export class Tail {
  readonly #bytes = new ByteQueue();
  /** The offset of the first byte still held. */
  start: number;

  constructor(start = 0) {
    this.start = start;
  }

  get length(): number {
    return this.#bytes.length;
  }

  /** Adds bytes, and drops the oldest beyond `capacity`. */
  append(bytes: Uint8Array, capacity: number): void {
    this.#bytes.push(bytes);
    if (this.length > capacity) this.start += this.#bytes.take(this.length - capacity).length;
  }

  /** From `since`, or from the oldest byte if that is later. */
  read(since: number, maxBytes = MAX_CHUNK_BYTES): Excerpt {
    const start = Math.max(since, this.start);
    return { start, bytes: this.#bytes.peek().subarray(start - this.start, start - this.start + maxBytes) };
  }
}
