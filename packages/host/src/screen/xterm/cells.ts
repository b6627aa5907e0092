// How xterm stores a row: as an array of 32-bit words, three for each cell.

/** A cell's first word is its content. The words at `FG` and `BG` are the two halves of its pen. */
export const [CELL_WORDS, FG, BG] = [3, 1, 2];
/** The content holds the character in its low bits, and the width above them. */
export const CONTENT = { any: 0x3fffff, width: 0xc00000, widthShift: 22 };
export const ONE_COLUMN = 1 << CONTENT.widthShift;
/** Characters from here on are outside the Basic Multilingual Plane, or are the flag of a cell with combining marks. */
export const PAST_ONE_UNIT = 0x10000;

export const hasText = (cells: Uint32Array, x: number): boolean =>
  ((cells[x * CELL_WORDS] as number) & CONTENT.any) !== 0;

export function setBackgroundBits(cells: Uint32Array, x: number, bits: number): void {
  cells[x * CELL_WORDS + BG] = (cells[x * CELL_WORDS + BG] as number) | bits;
}
