import { ByteQueue, fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import type { Transcript, TranscriptReader } from "./transcript.ts";

export interface CapturedText {
  /** Whole lines, however wide. */
  lines: string[];
  /** The index of the line that has the cursor. */
  cursorLine: number;
  /** Whether the start has been dropped, to stay within the limit. */
  isCut: boolean;
  /** Whether the program has wiped the screen. */
  wasWiped: boolean;
}

interface CaptureOptions {
  from: "top" | "cursor";
  maxBytes: number;
  /** Whether text that the program wipes still counts. */
  keepsWiped: boolean;
}

/** The transcript from some point on, or as much of its end as the limit allows. */
export class Capture implements TranscriptReader {
  readonly #transcript: Transcript;
  readonly #options: CaptureOptions;
  readonly #unfollow: () => void;
  readonly #scrolled = new ByteQueue();
  #isCut = false;
  #wasWiped = false;

  constructor(transcript: Transcript, options: CaptureOptions) {
    this.#transcript = transcript;
    this.#options = options;
    this.#unfollow = transcript.follow(this, options.from);
  }

  add(rows: Uint8Array): void {
    // An empty queue keeps the array that it is given, and this one is about to be reused, so copy it.
    this.#scrolled.push(this.#scrolled.length === 0 ? rows.slice() : rows);
    const excess = this.#scrolled.length - this.#options.maxBytes;
    if (excess <= 0) return;
    this.#scrolled.take(excess);
    this.#isCut = true;
  }

  wiped(what: "screen" | "history"): boolean {
    const { keepsWiped } = this.#options;
    this.#wasWiped = true;
    if (what === "history" && !keepsWiped) {
      this.#scrolled.take(Infinity);
      this.#isCut = false;
    }
    return keepsWiped;
  }

  read(): CapturedText {
    const all = new ByteQueue();
    all.push(this.#scrolled.peek().slice());
    let linesBelowCursor = 0;
    for (const { row, hasCursor } of this.#transcript.onScreen(this)) {
      all.push(row.slice());
      linesBelowCursor = hasCursor ? 0 : linesBelowCursor + Number(row[0] === 0x0a);
    }
    const isCut = this.#isCut || all.length > this.#options.maxBytes;
    const text = textOf(fromCharacterStart(all.peek().subarray(-this.#options.maxBytes)));
    const lines = text.replace(/^\n/, "").split("\n");
    return { lines, cursorLine: lines.length - 1 - linesBelowCursor, isCut, wasWiped: this.#wasWiped };
  }

  dispose(): void {
    this.#unfollow();
    this.#scrolled.take(Infinity);
  }
}
