import { MAX_READ_CHARS } from "../../limits.ts";
import type { ResultOf } from "../../methods.ts";

/** How much of the text before a page is searched with it, so that a match may span two pages. */
const OVERLAP_CHARS = 16_384;

/** Gives a function that reads on to the present end of the transcript, and says whether `matches` held on the way. */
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
      // From the start of a line where it can, so that `^` keeps its meaning.
      before = text.length <= OVERLAP_CHARS ? text : text.slice(-OVERLAP_CHARS).replace(/^.*\n(?=.)/, "");
      isBehind = page.truncated === true && page.seq !== since;
      since = page.seq;
    }
    return false;
  };
}
