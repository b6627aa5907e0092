import type { Terminal } from "@xterm/headless";
import { CELL_WORDS, CONTENT, PAST_ONE_UNIT } from "./cells.ts";
import { coreOf, type Line } from "./internals.ts";

const SPACE = 0x20;

interface ReadableLine extends Line {
  getTrimmedLength(): number;
  translateToString(trims?: boolean, start?: number, end?: number, columns?: number[]): string;
}

const patchedLineClasses = new WeakSet<ReadableLine>();

/**
 * Makes each row's text in one piece. xterm adds a character at a time, and collecting the half a million small strings
 * of a huge screen stops the whole thread. It patches the class of lines.
 */
export function readRowsWhole(terminal: Terminal): void {
  const lineClass: ReadableLine = Object.getPrototypeOf(coreOf(terminal).buffers.normal.lines.get(0));
  if (patchedLineClasses.has(lineClass)) return;
  patchedLineClasses.add(lineClass);
  const translate = lineClass.translateToString;
  lineClass.translateToString = function (this: ReadableLine, trims, start = 0, end = this.length, columns): string {
    if (columns) return translate.call(this, trims, start, end, columns);
    const cells = this._data;
    const stop = trims ? Math.min(end, this.getTrimmedLength()) : end;
    const pieces: string[] = [];
    let units: number[] = [];
    for (let x = start; x < stop; ) {
      const cell = cells[x * CELL_WORDS] as number;
      const content = cell & CONTENT.any;
      if (content < PAST_ONE_UNIT) units.push(content || SPACE);
      else {
        if (units.length > 0) {
          pieces.push(String.fromCharCode(...units));
          units = [];
        }
        pieces.push(this.getString(x));
      }
      x += cell >> CONTENT.widthShift || 1;
    }
    pieces.push(String.fromCharCode(...units));
    return pieces.join("");
  };
}
