import { fromCharacterStart } from "@pstdio/plumbing/bytes";
import type { Steps } from "../steps.ts";
import { Capture } from "./capture.ts";
import type { Transcript } from "./transcript.ts";

const NEWLINE = 0x0a;
/** UTF-8 takes at most this many bytes for each UTF-16 unit. */
const BYTES_PER_CHAR = 3;
/** Room for the screen that was there before, and for sequences that print far more than their own length. */
const SPARE_BYTES = 4 * 1024 * 1024;

/** Turns output into the text that it adds to a screen, and takes no more of it than a number of characters allows. */
export class Reading {
  readonly #capture: Capture;
  readonly #write: (bytes: Uint8Array) => Steps;
  readonly #maxChars: number;
  readonly #before: string[];
  /** How many more bytes are sure to fit. Measuring the text is slow, so it is done only when these have run out. */
  #roomBytes: number;
  #isMidLine = false;

  constructor(transcript: Transcript, write: (bytes: Uint8Array) => Steps, maxChars: number) {
    // Capture from the top, since a program that redraws puts new lines above its cursor.
    this.#capture = new Capture(transcript, {
      from: "top",
      maxBytes: maxChars * BYTES_PER_CHAR + SPARE_BYTES,
      keepsWiped: true,
    });
    const { lines, cursorLine } = this.#capture.read();
    this.#before = lines.slice(0, cursorLine + 1);
    this.#write = write;
    this.#maxChars = this.#roomBytes = maxChars;
  }

  /** Gives how many of the bytes it took. It stops at the end of a line, unless one line alone is too long. */
  *take(bytes: Uint8Array): Steps<number> {
    let at = 0;
    while (at < bytes.length) {
      const rest = bytes.subarray(at);
      let piece = this.#fittingLines(rest);
      if (piece.length === 0) {
        const { length } = this.text();
        this.#roomBytes = this.#maxChars - length;
        piece = this.#fittingLines(rest);
        // A long line may still be short as text, if it keeps being drawn over.
        const mayCutLine = length === 0 || (this.#isMidLine && length < this.#maxChars / 2);
        if (piece.length === 0 && mayCutLine) piece = wholeCharacters(rest, this.#roomBytes);
        if (piece.length === 0) break;
      }
      this.#isMidLine = piece.at(-1) !== NEWLINE;
      yield* this.#write(piece);
      this.#roomBytes -= piece.length;
      at += piece.length;
    }
    return at;
  }

  text(): string {
    const { lines } = this.#capture.read();
    const before = this.#before;
    let same = 0;
    while (same < before.length - 1 && lines[same] === before[same]) same++;
    const text = lines.slice(same).join("\n");
    // The line that the cursor was on is new only from there, unless it has been written over.
    const old = same === before.length - 1 ? (before[same] as string) : "";
    return text.startsWith(old) ? text.slice(old.length) : text;
  }

  #fittingLines(bytes: Uint8Array): Uint8Array {
    if (bytes.length <= this.#roomBytes) return bytes;
    return bytes.subarray(0, bytes.subarray(0, Math.max(0, this.#roomBytes)).lastIndexOf(NEWLINE) + 1);
  }
}

/** The first `length` bytes, and the rest of a character that they cut. */
export function wholeCharacters(bytes: Uint8Array, length: number): Uint8Array {
  return bytes.subarray(0, bytes.length - fromCharacterStart(bytes.subarray(length)).length);
}
