import { MAX_READ_CHARS, type ResultOf, type Screen } from "@pstdio/contract";

/** How much of the text before a page is searched with it, so that a match may span two pages. */
const OVERLAP_CHARS = 16_384;

/** A global RegExp that matches exactly this text. */
export const literalPattern = (text: string): RegExp => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "g");

/** Turns a screen into the text that waits search. It restores the blank after a prompt, so that `"$ "` is found. */
export function screenText({ lines, cursor }: Screen): string {
  return lines.map((line, y) => (y === cursor.y ? line.padEnd(cursor.x) : line)).join("\n");
}

/**
 * Gives a function that searches a transcript page by page, and tells whether `matches` accepted a page. Each call
 * carries on from where the last one stopped.
 */
export function transcriptSearch(
  read: (page: { since: number | undefined; maxChars: number }) => Promise<ResultOf<"terminal.read">>,
  since: number | undefined,
  matches: (text: string) => boolean,
): () => Promise<boolean> {
  let before = "";
  return async () => {
    for (let isBehind = true; isBehind; ) {
      const page = await read({ since, maxChars: MAX_READ_CHARS });
      const text = before + page.text;
      if (matches(text)) return true;
      // Begin the overlap at the start of a line if possible, so that `^` keeps its meaning.
      before = text.length <= OVERLAP_CHARS ? text : text.slice(-OVERLAP_CHARS).replace(/^.*\n(?=.)/, "");
      isBehind = page.truncated === true && page.seq !== since;
      since = page.seq;
    }
    return false;
  };
}
