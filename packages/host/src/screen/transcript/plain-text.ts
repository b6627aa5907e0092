/** Strings such as titles, control sequences, and the short escapes. Erasing a line is kept for `overwrite`. */
const ESCAPES =
  /\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)?|\x1b\[(?![02]?K|1?G)[0-?]*[ -/]*[@-~]?|\x1b(?!\[)[ -/]*[0-~]?|[\0-\x07\v\f\x0e-\x1a\x1c-\x1f\x7f]/g;

/** A command's output as it would read on a screen of endless width, with its tabs kept. */
export function plainText(output: string): string {
  return output
    .replace(ESCAPES, "")
    .split(/\r?\n/)
    .map((line) => (/[\r\b\x1b]/.test(line) ? overwrite(line) : line))
    .join("\n");
}

/** Plays the moves within one line, so that a progress bar leaves only its last state. */
function overwrite(line: string): string {
  const cells: string[] = [];
  let x = 0;
  for (const [token] of line.matchAll(/\x1b\[\d?[KG]|./gsu)) {
    if (token === "\r" || (token.length > 2 && token.endsWith("G"))) x = 0;
    else if (token === "\b") x = Math.max(0, x - 1);
    else if (token.startsWith("\x1b")) cells.length = token === "\x1b[2K" ? 0 : Math.min(x, cells.length);
    else cells[x++] = token;
  }
  return Array.from(cells, (cell) => cell ?? " ")
    .join("")
    .trimEnd();
}
