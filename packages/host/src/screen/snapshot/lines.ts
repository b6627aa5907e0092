import { mapRows, type Steps } from "../steps.ts";
import type { Cell, Line, Page } from "../xterm/internals.ts";
import { isErasable, type PenWriter, PLAIN } from "./pen.ts";

/** A wide blank. Cutting it in half is the only way to get an empty cell with any attributes. */
const WIDE = "\u3000";

const column = (x: number): string => `\x1b[${x + 1}G`;

/** Draws a buffer's lines, from the top left of an empty screen. */
export class LinePainter {
  readonly #cols: number;
  readonly #rows: number;
  readonly #pen: PenWriter;
  readonly #cell: Cell;

  constructor(size: { cols: number; rows: number }, pen: PenWriter, cell: Cell) {
    this.#cols = size.cols;
    this.#rows = size.rows;
    this.#pen = pen;
    this.#cell = cell;
  }

  *paint(page: Page): Steps<string> {
    const parts: string[] = [];
    const count = page.ybase + this.#rows;
    if (page.lines.get(0).isWrapped) {
      // The first line continues one that is gone. Draw a stand-in that wraps, and then scroll it away.
      parts.push(this.#pen.to(PLAIN), this.#wrap(`${column(this.#cols - 1)}  `));
      parts.push(this.#rows > 1 ? "\x1b[S\x1b[H" : "\x1b[3J");
    }
    const rows = yield* mapRows(count, this.#cols, (y) =>
      y + 1 === count ? this.#line(page.lines.get(y)) : this.row(page, y),
    );
    return parts.concat(rows).join("");
  }

  /** Draws a row and moves on to the next. It ends with a plain pen, so rows can be made in any order. */
  row(page: Page, y: number): string {
    const line = page.lines.get(y);
    const text = this.#line(line);
    // Joining makes one flat string of the row's many small ones now, and not in the last step.
    return [text, page.lines.get(y + 1).isWrapped ? this.#wrapFrom(line) : `${this.#pen.to(PLAIN)}\r\n`].join("");
  }

  /** Where the character that ends just before column `end` starts, if there is one. */
  startBefore(line: Line, end: number): number | undefined {
    const x = end > 1 && line.getWidth(end - 2) === 2 ? end - 2 : end - 1;
    return x >= 0 && this.#textAt(line, x) ? x : undefined;
  }

  /** A wide character that a resize has cut in half cannot be written, and counts as empty. */
  #textAt(line: Line, x: number): string {
    return x === this.#cols - 1 && line.getWidth(x) === 2 ? "" : line.getString(x);
  }

  #wrap(overflow: string): string {
    return `${overflow}\r${this.#pen.to(PLAIN)}\x1b[${this.#cols}X`;
  }

  /** Moves to the next line and marks it as wrapped, which only text that overflows can do. */
  #wrapFrom(line: Line): string {
    const last = this.#cols - 1;
    if (this.startBefore(line, this.#cols) !== undefined) return this.#wrap(" ");
    return this.#wrap(column(last) + this.#pen.to(line.loadCell(last, this.#cell)) + WIDE);
  }

  #line(line: Line): string {
    const cell = this.#cell;
    const pen = this.#pen;
    const last = this.#cols - 1;
    let out = this.#styledGaps(line);
    let cursor = 0;
    for (let x = 0; x <= last; ) {
      const text = this.#textAt(line, x);
      const { fg, bg } = line.loadCell(x, cell);
      if (text) {
        const width = cell.getWidth();
        // Moving the cursor keeps a lone combining mark from joining the character before it.
        if (cursor !== x || width === 0) out += column(x);
        out += pen.to(cell) + text;
        x += width || 1;
        cursor = x;
      } else if (isErasable(cell)) {
        const start = x;
        if (bg) out += column(x) + pen.to(cell);
        do x++;
        while (x <= last && !line.getString(x) && line.loadCell(x, cell).bg === bg && cell.fg === fg);
        if (bg) {
          out += `\x1b[${x - start}X`;
          cursor = start;
        }
      } else x++;
    }
    return out;
  }

  /** Draws the empty cells whose attributes erasing cannot give, and returns to the left edge. */
  #styledGaps(line: Line): string {
    const gaps: number[] = [];
    for (let x = 0; x < this.#cols; x++) {
      const isEmpty = !this.#textAt(line, x) && !(x > 0 && line.getWidth(x - 1) === 2);
      if (isEmpty && !isErasable(line.loadCell(x, this.#cell))) gaps.push(x);
    }
    if (gaps.length === 0) return "";
    // Making such a cell overwrites the one to its right. Those at the right edge are made on the left and pushed
    // there.
    const make = (at: number, like: number): string =>
      `${column(at)}${this.#pen.to(line.loadCell(like, this.#cell))}${WIDE}${column(at + 1)} ${column(at + 1)}${this.#pen.to(PLAIN)}`;
    let out = "";
    let edge = this.#cols;
    while (edge > 1 && gaps.at(-1) === edge - 1) {
      gaps.pop();
      out += `\r\x1b[2@${make(0, --edge)}\x1b[P`;
    }
    if (out) out += `\r\x1b[${edge}@`;
    for (const x of gaps) if (x + 1 < edge) out += `${make(x, x)}\x1b[X`;
    return `${out}\r`;
  }
}
