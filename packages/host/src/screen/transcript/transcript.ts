import type { Terminal } from "@xterm/headless";
import { type PageName, Rows } from "../xterm/rows.ts";

/** Takes the text of the screen from some point on. */
export interface TranscriptReader {
  /** A row that has left the screen, as `Rows.bytesOf` gives it. */
  add(row: Uint8Array): void;
  /**
   * The program is wiping the screen, or with `"history"` the scrollback, most likely to draw it all again. A reader
   * that returns `true` is first given what is on the screen.
   */
  wiped(what: "screen" | "history"): boolean;
}

/** Where a reader's text begins on the screen. */
interface Start {
  row: number;
  column: number;
}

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
    const { x, y } = this.#rows.page;
    this.#readers.set(reader, from === "top" ? { row: 0, column: 0 } : { row: y, column: x });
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
      yield { row: rows.bytesOf(y, y === start.row ? start.column : 0), hasCursor: y === rows.page.y };
    }
  }

  /** Resizes the terminal, which can move rows into the scrollback and back out of it. */
  resize(cols: number, rows: number): void {
    const { page } = this.#rows;
    const places = [...this.#readers].map(([reader, start]) => {
      return { reader, start, marker: page.addMarker(page.ybase + start.row) };
    });
    this.#terminal.resize(cols, rows);
    for (const { reader, start, marker } of places) {
      const row = marker.isDisposed ? 0 : marker.line - page.ybase;
      marker.dispose();
      for (let y = row; y < 0; y++) reader.add(this.#rows.bytesOf(y, y === row ? start.column : 0));
      if (row < 0) start.column = 0;
      start.row = Math.max(row, 0);
    }
  }

  #leave(y: number): void {
    for (const [reader, start] of this.#readers) {
      if (start.row > 0) start.row--;
      else {
        reader.add(this.#rows.bytesOf(y, start.column));
        start.column = 0;
      }
    }
  }

  #giveScreen(reader: TranscriptReader): void {
    const rows = Array.from(this.onScreen(reader), ({ row }) => row.slice());
    while (rows.at(-1)?.every((byte) => byte === 0x0a)) rows.pop();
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
        Object.assign(start, { row: 0, column: 0 });
      } else if (mode === 0 && page.y < start.row) Object.assign(start, { row: page.y, column: page.x });
    }
    return false;
  }
}
