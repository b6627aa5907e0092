import type { Terminal } from "@xterm/headless";
import { CELL_WORDS, ONE_COLUMN } from "./cells.ts";
import { coreOf, HAS_EXTENDED } from "./internals.ts";

const DELETE = 0x7f;

/**
 * Copies runs of ASCII straight into the line, where xterm would look up each character's width and joining. xterm
 * still prints the first character on each row and the last of the run, so that it does the wrapping, and clears any
 * wide character that the run has half overwritten. In insert mode the rest of the row moves once for the run, and not
 * once for each character.
 */
export function copyAsciiRuns(terminal: Terminal): void {
  const core = coreOf(terminal);
  const input = core._inputHandler;
  const print = input.print.bind(input);

  input.print = (data, start, end): void => {
    const { fg, bg } = input._curAttrData;
    const isPlain = !(bg & HAS_EXTENDED) && !core._charsetService.charset;
    let at = start;
    while (isPlain && at + 2 < end && (data[at] as number) < DELETE) {
      print(data, at, ++at);
      const page = input._activeBuffer;
      const line = page.lines.get(page.ybase + page.y);
      const cells = line._data;
      const stop = Math.min(end - 1, at + terminal.cols - page.x);
      if (core.coreService.modes.insertMode) {
        let runEnd = at;
        while (runEnd < stop && (data[runEnd] as number) < DELETE) runEnd++;
        if (runEnd > at) line.insertCells(page.x, runEnd - at, page.getNullCell(input._curAttrData));
      }
      let word = CELL_WORDS * page.x;
      for (; at < stop && (data[at] as number) < DELETE; at++) {
        cells[word++] = (data[at] as number) | ONE_COLUMN;
        cells[word++] = fg;
        cells[word++] = bg;
      }
      page.x = word / CELL_WORDS;
    }
    print(data, at, end);
  };
}
