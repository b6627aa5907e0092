const BELL = 0x07;
const BACKSPACE = 0x08;
const TAB = 0x09;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const CANCEL = 0x18;
const SUBSTITUTE = 0x1a;
const ESCAPE = 0x1b;
const SPACE = 0x20;

const IN_TEXT = 0;
const IN_ESCAPE = 1;
const IN_INTERMEDIATE = 2;
const IN_SEQUENCE = 3;
const IN_STRING = 4;

const ALTERNATE_SCREENS = [47, 1047, 1049];
/** Past any real row, column or mode of interest. It bounds the work of one sequence. */
const MAX_PARAMETER = 2000;

/** The text is judged each time that it has grown by this much, so chunking cannot change where. */
export const STEP_BYTES = 512;
/** The newest text is not judged yet, since it may be a status area that is about to be redrawn. */
const UNSETTLED_BYTES = 1024;
const CAPACITY_BYTES = 64 * 1024;
const KEPT_BYTES = 12 * 1024;
/** Text that replaces more than this is judged afresh. */
const REDRAW_BYTES = 4096;

const lengthOfCharacter = (firstByte: number): number => Math.max(1, Math.clz32(~(firstByte << 24)));

/** The latest text that stays on the normal screen, as UTF-8. Going back to redraw takes text off its end. */
export class Transcript {
  readonly #text = new Uint8Array(CAPACITY_BYTES);
  readonly #judge: (text: Uint8Array, end: number) => void;
  #length = 0;
  #due = UNSETTLED_BYTES + STEP_BYTES;
  #saved = 0;
  #state = IN_TEXT;
  #parameter = 0;
  #hasReturned = false;
  #isAlternate = false;

  /** `judge` is shown the text, which has settled up to `end`. */
  constructor(judge: (text: Uint8Array, end: number) => void) {
    this.#judge = judge;
  }

  write(bytes: Uint8Array): void {
    let at = 0;
    while (at < bytes.length) {
      const byte = bytes[at] as number;
      if (this.#state !== IN_TEXT) at = this.#readEscape(bytes, at);
      else if (byte < SPACE || this.#isAlternate) {
        this.#control(byte);
        at++;
      } else at = this.#copy(bytes, at);
      if (this.#length >= this.#due) this.#step();
    }
  }

  /** Takes plain text and ordinary line ends, as far as the next step. */
  #copy(bytes: Uint8Array, from: number): number {
    this.#overwrite();
    const text = this.#text;
    const end = Math.min(bytes.length, from + this.#due - this.#length);
    let length = this.#length;
    let at = from;
    for (; at < end; at++) {
      const byte = bytes[at] as number;
      if (byte >= SPACE || byte === NEWLINE) text[length++] = byte;
      else if (byte !== RETURN || at + 1 === end || bytes[at + 1] !== NEWLINE) break;
    }
    this.#length = length;
    return at;
  }

  #step(): void {
    this.#judge(this.#text, this.#length - UNSETTLED_BYTES);
    if (this.#length + STEP_BYTES > CAPACITY_BYTES) {
      const dropped = this.#length - KEPT_BYTES;
      this.#text.copyWithin(0, dropped, this.#length);
      this.#length = KEPT_BYTES;
      this.#saved = Math.max(0, this.#saved - dropped);
    }
    this.#due = this.#length + STEP_BYTES;
  }

  #control(byte: number): void {
    if (byte === ESCAPE) this.#state = IN_ESCAPE;
    else if (this.#isAlternate) return;
    else if (byte === RETURN) this.#hasReturned = true;
    else if (byte === NEWLINE) this.#newLine();
    else if (byte === TAB) this.#add(TAB);
    else if (byte === BACKSPACE) this.#left(1);
  }

  #readEscape(bytes: Uint8Array, from: number): number {
    let at = from;
    while (at < bytes.length && this.#state !== IN_TEXT) {
      const byte = bytes[at++] as number;
      if (byte === ESCAPE) this.#state = IN_ESCAPE;
      else if (byte === CANCEL || byte === SUBSTITUTE) this.#state = IN_TEXT;
      else if (this.#state === IN_SEQUENCE) {
        if (byte >= 0x40) this.#sequence(String.fromCharCode(byte));
        else if (byte < 0x30 || byte > 0x39) this.#parameter = 0;
        else this.#parameter = Math.min(MAX_PARAMETER, this.#parameter * 10 + byte - 0x30);
      } else if (this.#state === IN_ESCAPE) this.#escape(String.fromCharCode(byte));
      else if (this.#state === IN_STRING ? byte === BELL : byte >= 0x30) this.#state = IN_TEXT;
    }
    return at;
  }

  #escape(name: string): void {
    this.#state = IN_TEXT;
    this.#parameter = 0;
    if (name === "[") this.#state = IN_SEQUENCE;
    else if ("]PX^_".includes(name)) this.#state = IN_STRING;
    else if (name < "0") this.#state = IN_INTERMEDIATE;
    else if (name === "7") this.#sequence("s");
    else if (name === "8") this.#sequence("u");
    else if (name === "M") this.#sequence("A");
    else if (name === "c") {
      this.#isAlternate = false;
      this.#cut(0);
    }
  }

  #sequence(name: string): void {
    this.#state = IN_TEXT;
    if (name === "m") return;
    const count = this.#parameter || 1;
    if ((name === "h" || name === "l") && ALTERNATE_SCREENS.includes(count)) this.#isAlternate = name === "h";
    if (this.#isAlternate) return;
    switch (name) {
      case "A":
      case "F":
        return this.#up(count);
      case "B":
      case "E":
        return this.#newLine();
      case "C":
        return this.#add(SPACE);
      case "D":
        return this.#left(count);
      case "G":
      case "`":
        return this.#toColumn(count);
      case "H":
      case "f":
      case "d":
        return this.#cut(0);
      case "K":
        return this.#overwrite();
      case "s":
        this.#saved = this.#length;
        return;
      case "u":
        return this.#cut(Math.min(this.#saved, this.#length));
    }
  }

  #add(byte: number): void {
    this.#overwrite();
    this.#text[this.#length++] = byte;
  }

  #newLine(): void {
    this.#hasReturned = false;
    this.#add(NEWLINE);
  }

  /** A return alone changes nothing, but what follows it replaces the line. */
  #overwrite(): void {
    if (this.#hasReturned) this.#up(0);
  }

  #up(rows: number): void {
    let at = this.#length;
    for (let left = rows; at > 0; at--) if (this.#text[at - 1] === NEWLINE && left-- === 0) break;
    this.#hasReturned = false;
    this.#cut(at);
  }

  #left(columns: number): void {
    const text = this.#text;
    let at = this.#length;
    for (let left = columns; left > 0 && at > 0 && text[at - 1] !== NEWLINE; ) {
      if (((text[--at] as number) & 0xc0) !== 0x80) left--;
    }
    this.#cut(at);
  }

  #toColumn(column: number): void {
    if (column === 1) this.#hasReturned = true;
    if (this.#hasReturned) return;
    const line = this.#text.subarray(0, this.#length);
    let at = line.lastIndexOf(NEWLINE) + 1;
    let left = column - 1;
    for (; left > 0 && at < line.length; left--) at += lengthOfCharacter(line[at] as number);
    if (left > 0) this.#add(SPACE);
    else this.#cut(Math.min(at, line.length));
  }

  #cut(length: number): void {
    this.#length = length;
    if (this.#due - length > REDRAW_BYTES) this.#due = Math.max(length, UNSETTLED_BYTES) + STEP_BYTES;
  }
}
