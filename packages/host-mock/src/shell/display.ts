import type { Line } from "./line.ts";

const PROMPT = "$ ";

const NO_CELL = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;
const TWO_CELLS =
  /(?!\p{Regional_Indicator})[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\u303e\u3040-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;

interface Place {
  row: number;
  col: number;
}

/** Where the cursor is after `text`. With `col === cols`, the next character wraps. */
function placeAfter(text: string, cols: number): Place {
  let [row, col] = [0, 0];
  for (const character of text) {
    if (NO_CELL.test(character)) continue;
    const width = TWO_CELLS.test(character) ? 2 : 1;
    if (col + width > cols) [row, col] = [row + 1, 0];
    col += width;
  }
  return { row, col };
}

const wrapped = ({ row, col }: Place, cols: number): Place => (col < cols ? { row, col } : { row: row + 1, col: 0 });
const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : "");
const visible = (text: string): string => text.replaceAll("\n", "↵");

/** Works out the output that draws the line being edited, which may wrap over several rows. */
export class Display {
  #shown: { text: string; cursor: Place; canAppend: boolean } | undefined;

  draw(line: Line, cols: number): string {
    const shown = this.#shown;
    const before = PROMPT + visible(line.before);
    const text = before + visible(line.after);
    const last = placeAfter(text, cols);
    const end = wrapped(last, cols);
    const cursor = wrapped(placeAfter(before, cols), cols);
    this.#shown = { text, cursor, canAppend: text === before && end.col > 0 };

    let output = text;
    if (shown?.canAppend && text.startsWith(shown.text)) output = text.slice(shown.text.length);
    else if (shown) output = `${up(shown.cursor.row)}\r\x1b[J${text}`;
    // Force the wrap. A terminal wraps only at the next character, so its cursor would be a row too high.
    if (last.col >= cols) output += " \r";
    return text === before ? output : `${output}${up(end.row - cursor.row)}\x1b[${cursor.col + 1}G`;
  }

  /** Makes the next `draw` replace the whole line. */
  invalidate(): void {
    if (this.#shown) this.#shown.canAppend = false;
  }

  /** Makes the next `draw` start a new line, wherever the cursor is. */
  forget(): void {
    this.#shown = undefined;
  }
}
