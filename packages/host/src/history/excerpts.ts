import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import type { HistoryEntry, HistoryPage } from "./store.ts";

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

  /** Reads from `since`, or from the oldest byte that is still held if that is later. */
  read(since: number, maxBytes = MAX_CHUNK_BYTES): Excerpt {
    const start = Math.max(since, this.start);
    return { start, bytes: this.#bytes.peek().subarray(start - this.start, start - this.start + maxBytes) };
  }
}

/** The size of one read of a store. It pages through a history quickly, and fits in a message on any wire. */
export const PAGE = { maxBytes: 1024 * 1024, maxEntries: 16_384 };

/** A page's output, without its times and sizes. */
export function excerptOf({ start, entries }: HistoryPage): Excerpt {
  const output = new ByteQueue();
  for (const entry of entries) if ("bytes" in entry) output.push(entry.bytes);
  return { start, bytes: output.peek() };
}

/**
 * Joins the output between resizes. A history has an entry for each few bytes that a person typed, and each write to a
 * screen is a message to its thread.
 */
export function* joinOutput(
  entries: HistoryEntry[],
): Generator<{ bytes: Uint8Array } | { cols: number; rows: number }> {
  const output = new ByteQueue();
  for (const [index, entry] of entries.entries()) {
    if (!("bytes" in entry)) yield entry;
    else {
      output.push(entry.bytes);
      const next = entries[index + 1];
      if (!next || !("bytes" in next)) yield { bytes: output.take(output.length) };
    }
  }
}
