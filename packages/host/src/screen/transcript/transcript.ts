import { fromCharacterStart } from "@pstdio/plumbing/bytes";
import type { Terminal } from "@xterm/headless";
import { aroundResize, isBetweenSequences, type Line } from "../xterm/internals.ts";
import { rewrap } from "../xterm/rewrap.ts";
import { type PageName, Rows } from "../xterm/rows.ts";

const NEWLINE = 0x0a;

/** Takes the text of the screen from some point on. */
export interface TranscriptReader {
  /** One or more rows that have left the screen. Each line starts with a newline, as in `Rows.bytesOf`. */
  add(rows: Uint8Array): void;
  /**
   * The program is wiping the screen, or with `"history"` the scrollback, most likely to draw it all again. A reader
   * that returns `true` is first given what is on the screen.
   */
  wiped(what: "screen" | "history"): boolean;
}

/** Where a reader's text begins on the screen. */
interface Start {
  row: number;
  /** How many bytes of that row's text come before it. */
  skip: number;
  /** Whether the reader began in the middle of a line, so that what follows is the start of its first line. */
  opensLine: boolean;
}

const TOP: Start = { row: 0, skip: 0, opensLine: false };

/**
 * Output as the text that a person would have read: the rows of the normal screen, each as it looks when it scrolls
 * off the top. So cursor moves are applied, wrapped lines are joined, and the scrollback is no limit.
 */
export class Transcript {
  readonly #terminal: Terminal;
  readonly #rows: Rows;
  readonly #readers = new Map<TranscriptReader, Start>();

  constructor(terminal: Terminal, page: PageName = "normal") {
    this.#terminal = terminal;
    this.#rows = new Rows(terminal, page, () => this.#leave(0));
    aroundResize(terminal, (resize) => this.#across(resize));
    const { parser } = terminal;
    parser.registerCsiHandler({ final: "J" }, ([mode = 0]) => this.#erase(mode));
    parser.registerEscHandler({ final: "c" }, () => this.#erase(2) || this.#erase(3));
    // xterm discards the rows that this sequence scrolls away, so give them to the readers first.
    parser.registerCsiHandler({ final: "S" }, ([count]) => {
      const { isShown, page } = this.#rows;
      const rows = isShown && page.scrollTop === 0 ? Math.min(Number(count) || 1, page.scrollBottom + 1) : 0;
      for (let y = 0; y < rows; y++) this.#leave(y);
      return false;
    });
  }

  /** Starts a reader at the top of the screen, or at the cursor. It returns the way to stop it. */
  follow(reader: TranscriptReader, from: "top" | "cursor"): () => void {
    this.#readers.set(reader, from === "top" ? { ...TOP } : this.#cursor());
    return () => void this.#readers.delete(reader);
  }

  /** The part of a reader's text that is still on the screen, down to the cursor or the last text below it. */
  *onScreen(reader: TranscriptReader): Generator<{ row: Uint8Array; hasCursor: boolean }> {
    const rows = this.#rows;
    const start = this.#readers.get(reader);
    if (!start) return;
    let last = this.#terminal.rows - 1;
    while (last > rows.page.y && rows.bytesOf(last).every((byte) => byte <= 0x20)) last--;
    for (let y = start.row; y <= last; y++) {
      yield { row: y === start.row ? textFrom(start, rows.bytesOf(y)) : rows.bytesOf(y), hasCursor: y === rows.page.y };
    }
  }

  /** Takes the text of rows that left the screen without a scroll. A whole screenful must have scrolled off just before. */
  add(rows: Uint8Array): void {
    for (const reader of this.#readers.keys()) reader.add(rows);
  }

  /** Notes that an old row has been emptied, and is used again without a scroll. */
  forget(line: Line): void {
    this.#rows.forget(line);
  }

  /** xterm drops this character, so it has to be told apart from the output around it. */
  noteByteOrderMark(): void {
    if (isBetweenSequences(this.#terminal)) this.#rows.noteByteOrderMark();
  }

  #cursor(): Start {
    const { x, y } = this.#rows.page;
    return { row: y, skip: this.#rows.bytesOf(y, x).length, opensLine: true };
  }

  /** Keeps each reader at its place in the text while a resize moves that text between rows, and off the screen. */
  #across(resize: () => void): void {
    const rows = this.#rows;
    const { text, before, after } = rewrap(rows, resize);
    for (const [reader, start] of this.#readers) {
      const [old, top, cursorRow] = [before[start.row], after[0], after[rows.page.y]];
      if (!old || !top || !cursorRow) continue;
      const at = Math.min(old.from + start.skip, old.to);
      if (at < top.from) {
        reader.add(textFrom({ ...start, skip: at }, text.slice(0, top.from)));
        Object.assign(start, TOP);
        continue;
      }
      // A place at the end of the cursor's row stays on that row, where more may be printed.
      start.row = after.findLastIndex(({ from }, y) => from <= at && (y <= rows.page.y || at > cursorRow.to));
      start.skip = rows.bytesOf(start.row).length - Math.max(0, (after[start.row]?.to ?? at) - at);
    }
  }

  #leave(y: number): void {
    for (const [reader, start] of this.#readers) {
      if (start.row > 0) start.row--;
      else {
        reader.add(textFrom(start, this.#rows.bytesOf(y)));
        start.skip = 0;
        start.opensLine = false;
      }
    }
  }

  #giveScreen(reader: TranscriptReader): void {
    const rows = Array.from(this.onScreen(reader), ({ row }) => row.slice());
    while (rows.at(-1)?.every((byte) => byte === NEWLINE)) rows.pop();
    for (const row of rows) reader.add(row);
  }

  #erase(mode: unknown): false {
    const { isShown, page } = this.#rows;
    if (!isShown) return false;
    const isWhole = mode === 2 || (mode === 0 && page.x === 0 && page.y === 0);
    for (const [reader, start] of this.#readers) {
      if (mode === 3) reader.wiped("history");
      else if (isWhole) {
        if (reader.wiped("screen")) this.#giveScreen(reader);
        Object.assign(start, TOP);
      } else if (mode === 0 && page.y < start.row) Object.assign(start, this.#cursor());
    }
    return false;
  }
}

/** The part of a row from `start` on. It may change the bytes before that. */
function textFrom({ skip, opensLine }: Start, row: Uint8Array): Uint8Array {
  if (skip <= 0) return row;
  const at = row.length - fromCharacterStart(row.subarray(skip)).length;
  return opensLine && at > 0 ? row.fill(NEWLINE, at - 1, at).subarray(at - 1) : row.subarray(at);
}
