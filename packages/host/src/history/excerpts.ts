import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import type { HistoryEntry, HistoryPage } from "./store.ts";

/** Some of a session's output, and the offset of its first byte. */
export interface Excerpt {
  start: number;
  bytes: Uint8Array;
}

/** The end of a session's output, in memory. A full one reuses its array, so that a flood leaves no garbage. */
export class Tail {
  #buffer = new Uint8Array(0);
  /** Where in the buffer the bytes that are held begin. */
  #from = 0;
  /** The offset of the first byte still held. */
  start: number;
  length = 0;

  constructor(start = 0) {
    this.start = start;
  }

  /** Adds bytes, and drops the oldest beyond `capacity`. */
  append(bytes: Uint8Array, capacity: number): void {
    const length = Math.min(this.length + bytes.length, capacity);
    const added = bytes.subarray(Math.max(0, bytes.length - length));
    const kept = length - added.length;
    this.#from += this.length - kept;
    this.start += this.length + bytes.length - length;
    this.length = length;
    if (length === 0 || this.#from + length > this.#buffer.length) {
      const old = this.#buffer.subarray(this.#from, this.#from + kept);
      if (this.#buffer.length !== 2 * length) this.#buffer = new Uint8Array(2 * length);
      this.#buffer.set(old);
      this.#from = 0;
    }
    this.#buffer.set(added, this.#from + kept);
  }

  /** Copies from `since`, or from the oldest byte that is still held if that is later. */
  read(since: number, maxBytes = MAX_CHUNK_BYTES): Excerpt {
    const start = Math.max(since, this.start);
    const held = this.#buffer.subarray(this.#from, this.#from + this.length);
    return { start, bytes: held.slice(start - this.start, start - this.start + maxBytes) };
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
