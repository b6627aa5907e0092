import { textOf } from "@pstdio/rpc/internal/bytes";

const SWITCH = /\x1b(?:\[\?(?:\d+;){0,4}(?:1049|1047|47)(?:;\d+){0,4}([hl])|c)/g;
/** How much of each piece of output is kept, in case a sequence is split between two pieces. */
const OVERLAP_CHARS = 64;
/** Beyond this many switches the oldest are forgotten, and output before them counts as on the normal screen. */
const MAX_SWITCHES = 4096;

/** Records where output switches to the alternate screen and back, which a read that starts in the middle must know. */
export class ScreenSwitches {
  scannedTo = 0;
  readonly #switches: { at: number; isAlternate: boolean }[] = [];
  #tail = "";

  /** Takes the output in order. */
  scan(start: number, bytes: Uint8Array): void {
    // Replace every byte outside ASCII, so that an index into the text is also an offset in bytes.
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
