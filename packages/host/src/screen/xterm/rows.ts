import { joinBytes } from "@pstdio/plumbing/bytes";
import type { Terminal } from "@xterm/headless";
import { BG, CELL_WORDS, CONTENT, hasText, PAST_ONE_UNIT, setBackgroundBits } from "./cells.ts";
import { coreOf, type Line, type Page } from "./internals.ts";

/** An unused bit of a cell's background. xterm clears it when it writes the cell, so it reveals an overwrite. */
const WITNESS = 1 << 31;
const [NEWLINE, SPACE, DELETE] = [0x0a, 0x20, 0x7f];
/** The most bytes that one cell gives, with all its combining marks. */
const MAX_CELL_BYTES = 128;
/** Tabs remembered at one column. They pile up at the right edge, where a tab does not move. */
const MAX_TABS_AT_EDGE = 1024;

const encoder = new TextEncoder();
const TAB = encoder.encode("\t");
const BYTE_ORDER_MARK = encoder.encode("\ufeff");

export type PageName = "normal" | "alt";

/** Text that no cell holds: a tab, a byte order mark, or what a resize cut off. It stands for the cells up to `end`. */
interface Note {
  end: number;
  text: Uint8Array;
  /** Whether it counts only until the cell before it is written again. */
  hasWitness?: boolean;
}

/** The rows of the normal or the alternate screen as text, with the text that xterm forgets. */
export class Rows {
  readonly #terminal: Terminal;
  readonly #name: PageName;
  /** Each row's notes, by the column where they begin. */
  #notes = new WeakMap<Line, Map<number, Note>>();
  #bytes = new Uint8Array(4096);

  /** `beforeScroll` is called when the top row is about to leave the screen. */
  constructor(terminal: Terminal, name: PageName, beforeScroll: () => void) {
    this.#name = name;
    this.#terminal = terminal;
    const { _bufferService: service, _inputHandler: input } = coreOf(terminal);
    const scroll = service.scroll.bind(service);
    service.scroll = (pen, isWrapped): void => {
      if (this.isShown && this.page.scrollTop === 0) beforeScroll();
      scroll(pen, isWrapped);
      // xterm reuses the oldest row's object for the new row, so forget that row's notes.
      if (this.isShown) this.forget(this.#line(this.page.scrollBottom));
    };
    const tab = input.tab.bind(input);
    input.tab = (): boolean => {
      const start = this.page.x;
      tab();
      this.#noteMove(start, TAB);
      return true;
    };
    terminal.parser.registerCsiHandler({ final: "K" }, ([mode]) => this.#erase(this.page.y, mode ? 0 : this.page.x));
    terminal.parser.registerCsiHandler({ final: "J" }, ([mode]) => {
      if (mode === 3) return false;
      for (let y = mode ? 0 : this.page.y + 1; y < terminal.rows; y++) this.#erase(y, 0);
      return this.#erase(this.page.y, this.page.x);
    });
  }

  get page(): Page {
    return coreOf(this.#terminal).buffers[this.#name];
  }

  /** False while the other screen is up. */
  get isShown(): boolean {
    return coreOf(this.#terminal).buffers.active === this.page;
  }

  /** The alternate screen has no rows while it is not shown. */
  get height(): number {
    return Math.min(this.#terminal.rows, this.page.lines.length);
  }

  lines(): Line[] {
    return Array.from({ length: this.height }, (_, y) => this.#line(y));
  }

  /**
   * Row `y`, counted from the top of the screen, as UTF-8 that is good until the next call. It starts with a newline,
   * unless it carries on the row above. Spaces that were printed are kept, and the untouched end of the row is not.
   * `onCell` is told which of the bytes each cell with text gave.
   */
  bytesOf(y: number, toColumn?: number, onCell?: (x: number, from: number, to: number) => void): Uint8Array {
    const line = this.#line(y);
    const cells = line._data;
    const notes = this.#notes.get(line);
    let [end, most] = [line.length, line.length * MAX_CELL_BYTES];
    while (end > 0 && !hasText(cells, end - 1)) end--;
    for (const [x, note] of notes ?? []) {
      if (x > end && holds(note, cells, x)) end = x;
      most += note.text.length;
    }
    end = toColumn ?? end;
    if (this.#bytes.length < most) this.#bytes = new Uint8Array(2 * most);

    const bytes = this.#bytes;
    let length = 0;
    if (!line.isWrapped) bytes[length++] = NEWLINE;
    for (let x = 0; x <= end; x++) {
      const note = notes?.get(x);
      if (note && holds(note, cells, x) && (x !== toColumn || note.end === x)) {
        bytes.set(note.text, length);
        length += note.text.length;
        if (note.end > x) {
          x = note.end - 1;
          continue;
        }
      }
      if (x === end) break;
      const cell = cells[x * CELL_WORDS] as number;
      const content = cell & CONTENT.any;
      const from = length;
      if (content >= PAST_ONE_UNIT) length += encoder.encodeInto(line.getString(x), bytes.subarray(length)).written;
      else if (content > DELETE) length = putCharacter(content, bytes, length);
      // An empty cell of no width is the second half of a wide character.
      else if (content !== 0 || cell & CONTENT.width) bytes[length++] = content || SPACE;
      if (onCell && content !== 0) onCell(x, from, length);
    }
    return bytes.subarray(0, length);
  }

  /** Makes the empty cells from `x` to `end` read as `text`, for as long as they and the cell before them last. */
  note(line: Line, x: number, end: number, text: Uint8Array): void {
    const hasWitness = x > 0 && text.some((byte) => byte > SPACE);
    if (hasWitness) setBackgroundBits(line._data, x - 1, WITNESS);
    this.#notesOf(line).set(x, { end, text, hasWitness });
  }

  noteByteOrderMark(): void {
    this.#noteMove(this.page.x, BYTE_ORDER_MARK);
  }

  forget(line: Line): void {
    this.#notes.delete(line);
  }

  forgetNotes(): void {
    this.#notes = new WeakMap();
  }

  #line(y: number): Line {
    return this.page.lines.get(this.page.ybase + y);
  }

  #notesOf(line: Line): Map<number, Note> {
    const notes = this.#notes.get(line) ?? new Map();
    this.#notes.set(line, notes);
    return notes;
  }

  /** Notes text that has moved the cursor from `start`, after any other text there that takes no room. */
  #noteMove(start: number, text: Uint8Array): void {
    if (!this.isShown) return;
    const { x: end, y } = this.page;
    const line = this.#line(y);
    const notes = this.#notesOf(line);
    const before = notes.get(start);
    if (before?.end !== start || !holds(before, line._data, start)) notes.set(start, { end, text });
    else if (end > start || before.hasWitness || before.text.length < MAX_TABS_AT_EDGE) {
      notes.set(start, { ...before, end, text: joinBytes(before.text, text) });
    }
  }

  #erase(y: number, fromColumn: number): false {
    const notes = this.isShown ? this.#notes.get(this.#line(y)) : undefined;
    for (const [x, { end }] of notes ?? []) {
      // Text that takes no room at the cursor lies before it.
      if (fromColumn === 0 || (x >= fromColumn && end > fromColumn)) notes?.delete(x);
    }
    return false;
  }
}

/** Writes a character of two or three bytes, and gives the new length. `TextEncoder` would triple the cost of CJK text. */
function putCharacter(code: number, bytes: Uint8Array, length: number): number {
  let at = length;
  if (code < 0x800) bytes[at++] = 0xc0 | (code >> 6);
  else {
    bytes[at++] = 0xe0 | (code >> 12);
    bytes[at++] = 0x80 | ((code >> 6) & 0x3f);
  }
  bytes[at++] = 0x80 | (code & 0x3f);
  return at;
}

/** Whether nothing has been written over the note that begins at column `from`. */
function holds({ end, hasWitness }: Note, cells: Uint32Array, from: number): boolean {
  for (let x = from; x < end; x++) if (hasText(cells, x)) return false;
  return !hasWitness || ((cells[(from - 1) * CELL_WORDS + BG] as number) & WITNESS) !== 0;
}
