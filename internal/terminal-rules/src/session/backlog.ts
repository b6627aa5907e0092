import { MAX_CHUNK_BYTES, type TerminalSessionEvent, UNCLAIMED_OUTPUT_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/plumbing/bytes";

/** The latest output of a session that nobody is reading yet. */
export class Backlog {
  readonly #bytes = new ByteQueue();
  #dropped = 0;

  get isEmpty(): boolean {
    return this.#bytes.length === 0;
  }

  push(chunk: Uint8Array): void {
    this.#bytes.push(chunk);
    const excess = this.#bytes.length - UNCLAIMED_OUTPUT_BYTES;
    if (excess > 0) this.#dropped += this.#bytes.take(excess).length;
  }

  /** Empties the backlog into events. If some output has been dropped, the first event is an error that says so. */
  claim(): TerminalSessionEvent[] {
    const events: TerminalSessionEvent[] = [];
    if (this.#dropped > 0) {
      const message = `${this.#dropped} bytes of output were dropped: only the last ${UNCLAIMED_OUTPUT_BYTES} are kept while nothing reads them`;
      events.push({ kind: "error", message });
      this.#dropped = 0;
    }
    while (this.#bytes.length > 0) events.push({ kind: "data", chunk: this.#bytes.take(MAX_CHUNK_BYTES) });
    return events;
  }
}
