// biome-ignore-all lint/suspicious/noControlCharactersInRegex: these are a terminal's controls

/** Longer than any title or hyperlink that a screen keeps. */
const MAX_SEQUENCE_CHARS = 16_384;

const TEXT = /[^\x00-\x1f\x7f-\x9f]+/y;
const STRING_START = /^\x1b[\]PX^_]$/;

/** Splits output into runs of text, single controls and whole escape sequences, however it arrives. */
export class Sequences {
  #state: "text" | "escape" | "csi" | "string" = "text";
  #sequence = "";

  /** A string, such as an OSC, is given without its terminator. What is cancelled or too long is left out. */
  *split(output: string): Generator<string> {
    const text = output.replace(/[\x80-\x9f]/g, (c1) => `\x1b${String.fromCharCode(c1.charCodeAt(0) - 0x40)}`);
    for (let at = 0; at < text.length; ) {
      TEXT.lastIndex = at;
      const isRun = this.#state === "text" || this.#state === "string";
      const piece = (isRun && TEXT.exec(text)?.[0]) || text.charAt(at);
      at += piece.length;
      const whole = this.#take(piece);
      if (whole) yield whole;
    }
  }

  #take(piece: string): string | undefined {
    const state = this.#state;
    if (piece === "\x1b") {
      const ended = state === "string" ? this.#finish() : undefined;
      [this.#state, this.#sequence] = ["escape", piece];
      return ended;
    }
    if (piece === "\x18" || piece === "\x1a") return void this.#finish();
    if (state === "text") return piece;
    if (state === "string" && piece === "\x07") return this.#finish();
    // A terminal acts on a control character even inside an escape sequence, but not inside a string such as a title.
    if (piece < " " || piece === "\x7f") return state === "string" ? undefined : piece;

    if (this.#sequence.length <= MAX_SEQUENCE_CHARS) this.#sequence += piece;
    if (state === "string") return undefined;
    if (this.#sequence === "\x1b[") this.#state = "csi";
    else if (STRING_START.test(this.#sequence)) this.#state = "string";
    else if (piece >= (state === "csi" ? "@" : "0")) return this.#finish();
    return undefined;
  }

  #finish(): string | undefined {
    this.#state = "text";
    return this.#sequence.length > MAX_SEQUENCE_CHARS ? undefined : this.#sequence;
  }
}
