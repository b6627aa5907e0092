import { ByteQueue } from "@pstdio/plumbing/bytes";
import { BG, CELL_WORDS, FG, hasText, setBackgroundBits } from "./cells.ts";
import { HAS_EXTENDED, type Line } from "./internals.ts";
import type { Rows } from "./rows.ts";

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
  const oldLines = rows.lines();
  // What each tag stands for. A large screen has half a million cells, so these are arrays and not an object for each.
  const cellCount = oldLines.reduce((count, line) => count + line.length, 0);
  const perCell = (): Uint32Array => new Uint32Array(cellCount);
  const [starts, ends, foregrounds, backgrounds] = [perCell(), perCell(), perCell(), perCell()];
  let tags = 0;
  // The first row of a line is the same object after a resize, even if it has no cell to carry a tag.
  const lineStarts = new Map<Line, number>();
  const before = oldLines.map((line, y) => {
    const [start, data] = [queue.length, line._data];
    const row = rows.bytesOf(y, undefined, (x, from, to) => {
      const at = x * CELL_WORDS;
      starts[tags] = start + from;
      ends[tags] = start + to;
      foregrounds[tags] = data[at + FG] as number;
      backgrounds[tags] = data[at + BG] as number;
      data[at + FG] = tags++;
    });
    // Only now, since `bytesOf` reads the backgrounds.
    for (let x = 0; x < line.length; x++) if (hasText(data, x)) setBackgroundBits(data, x, TAG);
    queue.push(row.slice());
    lineStarts.set(line, start);
    return { from: start, to: queue.length };
  });
  const text = queue.peek();

  resize();

  /** Gives a cell its colours back, and returns its tag. */
  function untag(data: Uint32Array, x: number): number | undefined {
    const at = x * CELL_WORDS;
    if (((data[at + BG] as number) & TAG) !== TAG) return undefined;
    const tag = data[at + FG] as number;
    data[at + FG] = foregrounds[tag] as number;
    data[at + BG] = backgrounds[tag] as number;
    return tag;
  }

  const { page, height } = rows;
  for (let y = 0; y < page.lines.length; y++) {
    const { _data: data, length } = page.lines.get(y);
    if (y < page.ybase || y >= page.ybase + height) for (let x = 0; x < length; x++) untag(data, x);
  }
  rows.forgetNotes();
  const after: Stretch[] = [];
  let next = text.length;
  for (const [y, line] of [...rows.lines().entries()].reverse()) {
    let from = line.isWrapped ? undefined : (lineStarts.get(line) ?? (y > page.y ? next : EARLIER));
    /** How far the row has been gone through, in columns and in the text. */
    let [column, at] = [0, (from ?? EARLIER) + 1];
    for (let x = 0; x < line.length; x++) {
      if (!hasText(line._data, x)) continue;
      const tag = untag(line._data, x);
      if (tag === undefined) from ??= EARLIER;
      else {
        const start = starts[tag] as number;
        if (from === undefined) from = at = start;
        if (x > column || start > at) rows.note(line, column, x, text.slice(at, start));
        at = ends[tag] as number;
      }
      column = x + Math.max(1, line.getWidth(x));
    }
    if (from === undefined) from = at = next;
    // A screen that has become shorter may have lost lines below this one.
    const lineEnd = text.subarray(0, Math.max(0, next)).indexOf(NEWLINE, from + 1);
    const to = lineEnd === -1 ? next : lineEnd;
    if (at < to) rows.note(line, column, Math.max(column, y === page.y ? page.x : 0), text.slice(at, to));
    after[y] = { from, to };
    next = from;
  }
  return { text, before, after };
}
