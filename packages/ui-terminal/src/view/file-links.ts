import type { ILink, Terminal as Xterm } from "@xterm/xterm";
import type { FileLink } from "./options.ts";

/** A word that may be a path, with an optional line and column: `:12:5`, `(12,5)` or Python's `", line 12`. */
const PATH =
  /(?<![^\s"'`([{<=,])((?:[A-Za-z]:\\)?[\p{L}\p{N}_@~+./\\-]*[\p{L}\p{N}_/])(?::(\d+)(?::(\d+))?|\((\d+), ?(\d+)\)|", line (\d+))?(?!:\/\/)/gu;
const HAS_EXTENSION = /[\p{L}\p{N}_]\.\p{L}[\p{L}\p{N}]{0,9}$/u;
const HAS_FOLDER = /^(?:~|\.{0,2})\/[^/]|^[A-Za-z]:\\|\p{L}.*\/.*\/./u;
/** How many rows of a wrapped line are read above and below the pointer. */
const MAX_WRAPS = 8;

type Cell = { x: number; y: number };

/** The whole line that includes row `y`, and the cell of each of its UTF-16 units. xterm's links count cells from 1. */
function lineAt({ buffer: { active }, cols }: Xterm, y: number): { text: string; cells: Cell[] } {
  let row = y;
  while (row > y - MAX_WRAPS && active.getLine(row)?.isWrapped) row--;
  let text = "";
  const cells: Cell[] = [];
  do {
    for (let x = 0; x < cols; x++) {
      const cell = active.getLine(row)?.getCell(x);
      if (cell?.getWidth() !== 0) text += cell?.getChars() || " ";
      while (cells.length < text.length) cells.push({ x: x + 1, y: row + 1 });
    }
  } while (++row < y + MAX_WRAPS && active.getLine(row)?.isWrapped);
  return { text, cells };
}

/** Links for the paths on the line that includes row `y` of the buffer. */
export function fileLinksAt(xterm: Xterm, y: number, activate: (event: MouseEvent, link: FileLink) => void): ILink[] {
  const { text, cells } = lineAt(xterm, y);
  return [...text.matchAll(PATH)].flatMap(({ 0: whole, 1: path = "", index, ...groups }) => {
    if (!HAS_EXTENSION.test(path) && !HAS_FOLDER.test(path)) return [];
    const [line, column] = [groups[2] ?? groups[4] ?? groups[6], groups[3] ?? groups[5]];
    const link = { path, ...(line && { line: Number(line) }), ...(column && { column: Number(column) }) };
    const range = { start: cells[index] as Cell, end: cells[index + whole.length - 1] as Cell };
    return [{ range, text: whole, activate: (event: MouseEvent) => activate(event, link) }];
  });
}
