import { ByteQueue } from "@pstdio/plumbing/bytes";
import { HAS_EXTENDED, type Line } from "./internals.ts";
import { BG, CELL_WORDS, FG, hasText, type Rows } from "./rows.ts";

const NEWLINE = 0x0a;
/** The background of a cell whose foreground holds an index during a resize. No output can set all of these bits. */
const TAG = ~HAS_EXTENDED;
/** The offset of text that a resize has brought back from the scrollback. */
const EARLIER = -1;

/** Offsets into the text that was on the screen before a resize. */
interface Stretch {
  from: number;
  to: number;
}

export interface Rewrapped {
  /** The screen's text, which the resize has not changed. */
  text: Uint8Array;
  /** The part of the text that each row had, and the part that each has now. */
  before: Stretch[];
  after: Stretch[];
}

/**
 * Resizes the screen so that its rows still give the same text. xterm moves cells between rows, cuts the cursor's line
 * and knows nothing of tabs. So each cell carries its place in the text through the resize, in place of its colours, and
 * whatever text then lies between two cells is noted on their row.
 */
export function rewrap(rows: Rows, resize: () => void): Rewrapped {
  const queue = new ByteQueue();
  const tagged: (Stretch & { fg: number; bg: number })[] = [];
  // The first row of a line is the same object after a resize, even if it has no cell to carry a tag.
  const lineStarts = new Map<Line, number>();
  const before = rows.lines().map((line, y) => {
    const [start, data] = [queue.length, line._data];
    const words: number[] = [];
    const row = rows.bytesOf(y, undefined, (x, from, to) => {
      const at = x * CELL_WORDS;
      words.push(at, tagged.length);
      tagged.push({ from: start + from, to: start + to, fg: data[at + FG] as number, bg: data[at + BG] as number });
    });
    queue.push(row.slice());
    for (let n = 0; n < words.length; n += 2) {
      const at = words[n] as number;
      data[at + FG] = words[n + 1] as number;
      data[at + BG] = (data[at + BG] as number) | TAG;
    }
    lineStarts.set(line, start);
    return { from: start, to: queue.length };
  });
  const text = queue.peek();

  resize();

  /** Gives a row's cells their colours back, and tells where in the text each one is. */
  function untag({ _data: data, length }: Line, isWanted: boolean): (Stretch & { x: number })[] {
    const cells = [];
    for (let x = 0, at = 0; x < length; x++, at += CELL_WORDS) {
      const cell = ((data[at + BG] as number) & TAG) === TAG ? tagged[data[at + FG] as number] : undefined;
      if (cell) [data[at + FG], data[at + BG]] = [cell.fg, cell.bg];
      if (isWanted && hasText(data, x)) cells.push({ x, from: cell?.from ?? EARLIER, to: cell?.to ?? EARLIER });
    }
    return cells;
  }

  const { page } = rows;
  for (let y = 0; y < page.lines.length; y++) {
    if (y < page.ybase || y >= page.ybase + rows.height) untag(page.lines.get(y), false);
  }
  rows.forgetNotes();
  const after: Stretch[] = [];
  let next = text.length;
  for (const [y, line] of [...rows.lines().entries()].reverse()) {
    const cells = untag(line, true);
    const from = line.isWrapped ? (cells[0]?.from ?? next) : (lineStarts.get(line) ?? (y > page.y ? next : EARLIER));
    // A screen that has become shorter may have lost lines below this one.
    const lineEnd = text.indexOf(NEWLINE, from + 1);
    const to = lineEnd === -1 ? next : Math.min(next, lineEnd);
    let [column, at] = [0, Math.max(0, line.isWrapped ? from : from + 1)];
    for (const cell of cells) {
      if (cell.from !== EARLIER) {
        if (cell.x > column || cell.from > at) rows.note(line, column, cell.x, text.slice(at, cell.from));
        at = cell.to;
      }
      column = cell.x + Math.max(1, line.getWidth(cell.x));
    }
    if (at < to) rows.note(line, column, Math.max(column, y === page.y ? page.x : 0), text.slice(at, to));
    after[y] = { from, to };
    next = from;
  }
  return { text, before, after };
}
