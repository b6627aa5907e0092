import { textOf } from "@pstdio/rpc/internal/bytes";

const SWITCH = /\x1b(?:\[\?(?:\d+;){0,4}(?:1049|1047|47)(?:;\d+){0,4}([hl])|c)/g;
/** Enough to hold a switch that two pieces of output share. */
const OVERLAP_CHARS = 64;
/** Of more, the oldest are forgotten, and output from before them is taken to be on the normal screen. */
const MAX_SWITCHES = 4096;

/** Where a session's output goes to the alternate screen and back, for a reader that starts in the middle. */
export class ScreenSwitches {
  scannedTo = 0;
  readonly #switches: { at: number; isAlternate: boolean }[] = [];
  #tail = "";

  /** Takes the output in order. */
  scan(start: number, bytes: Uint8Array): void {
    // As ASCII, so that each character is one byte.
    const text = this.#tail + textOf(bytes.map((byte) => (byte < 0x80 ? byte : 0)));
    for (const { 0: sequence, 1: final, index } of text.matchAll(SWITCH)) {
      const at = start - this.#tail.length + index + sequence.length;
      if (at > start) this.#switches.push({ at, isAlternate: final === "h" });
    }
    this.#switches.splice(0, this.#switches.length - MAX_SWITCHES);
    this.#tail = text.slice(-OVERLAP_CHARS);
    this.scannedTo = start + bytes.length;
  }

  isAlternateAt(offset: number): boolean {
    return this.#switches.findLast(({ at }) => at <= offset)?.isAlternate ?? false;
  }
}
