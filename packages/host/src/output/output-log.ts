import { MAX_CHUNK_BYTES, OUTPUT_WINDOW_BYTES, RECENT_OUTPUT_BYTES } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import { type Excerpt, excerptOf, PAGE, Tail } from "../history/excerpts.ts";
import type { Store } from "../history/store.ts";

/** How much output stays in memory, for `getOutput` and for followers that keep up. */
const TAIL_BYTES = RECENT_OUTPUT_BYTES + MAX_CHUNK_BYTES;

/** A driven session's output by offset: its end from memory, and the rest from the store. */
export class OutputLog {
  readonly #id: string;
  readonly #store: Store;
  #tail = new Tail();
  hasEnded = false;

  constructor(id: string, store: Store) {
    this.#id = id;
    this.#store = store;
  }

  /** The offset of the output's end. */
  get seq(): number {
    return this.#tail.start + this.#tail.length;
  }

  /** Adds output at the offset `start`. That may be past the present end, since a stored history can have gaps. */
  append(bytes: Uint8Array, start = this.seq): void {
    if (start !== this.seq) this.#tail = new Tail(start);
    this.#tail.append(bytes, TAIL_BYTES);
  }

  read(since: number): Excerpt | Promise<Excerpt> {
    if (since >= this.#tail.start) return this.#tail.read(since);
    // If the store has dropped or lost this part, carry on from what is in memory.
    return this.#store.read(this.#id, since, { ...PAGE, maxBytes: OUTPUT_WINDOW_BYTES }).then((page) => {
      const excerpt = excerptOf(page);
      return excerpt.bytes.length > 0 && excerpt.start < this.#tail.start ? excerpt : this.#tail.read(since);
    });
  }

  /** As much of the output between two offsets as is still in memory. */
  recent(from: number, to: number): Uint8Array {
    const { bytes } = this.#tail.read(from, Math.max(0, to - Math.max(from, this.#tail.start)));
    return fromCharacterStart(bytes);
  }

  /** Fetches the end of an ended session's output. */
  async load(end: number): Promise<void> {
    for (let at = Math.max(0, end - TAIL_BYTES); at < end; at = this.seq) {
      const { start, bytes } = excerptOf(await this.#store.read(this.#id, at, PAGE));
      if (bytes.length === 0) return;
      this.append(bytes, start);
    }
  }

  recentText(): string {
    const { start, bytes } = this.#tail.read(this.seq - RECENT_OUTPUT_BYTES);
    return textOf(start > 0 ? fromCharacterStart(bytes) : bytes);
  }
}
