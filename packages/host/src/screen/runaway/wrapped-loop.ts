import type { DegenerateInfo } from "@pstdio/contract";
import { MAX_PERIOD_BYTES } from "./repetition.ts";

// An agent wraps, indents and frames its reply, which hides a loop's exact period. So this ignores blanks and frames.

const LAYOUT = /[\s\u2500-\u259f]+/g;
/** A small pane may show no more rounds than this. */
const MIN_ROUNDS = 4;
const PROBE_CHARS = 24;
const PROBE_GAP_CHARS = 48;

export interface WrappedLoop {
  episode: DegenerateInfo;
  /** Its length without the layout. */
  chars: number;
  /** The indexes of the rows on which it starts and ends. */
  firstRow: number;
  lastRow: number;
}

/** The longest loop that reaches into the rows from `fromRow` on. */
export function wrappedLoop(rows: string[], fromRow: number): WrappedLoop | undefined {
  const bare = rows.map((row) => row.replace(LAYOUT, ""));
  const text = bare.join("");
  let best = { start: 0, end: 0, period: 0 };
  for (let at = bare.slice(0, fromRow).join("").length; at + PROBE_CHARS < text.length; at += PROBE_GAP_CHARS) {
    const period =
      text.slice(at + 1, at + PROBE_CHARS + MAX_PERIOD_BYTES).indexOf(text.slice(at, at + PROBE_CHARS)) + 1;
    if (period === 0) continue;
    let [start, end] = [at, at + period];
    while (start > 0 && text[start - 1] === text[start - 1 + period]) start--;
    while (end < text.length && text[end] === text[end - period]) end++;
    if (end - start < MIN_ROUNDS * period) continue;
    if (end - start > best.end - best.start) best = { start, end, period };
    at = end - PROBE_GAP_CHARS;
  }
  const { start, end, period } = best;
  if (period === 0) return undefined;

  const starts = [0];
  for (const { length } of bare) starts.push((starts.at(-1) as number) + length);
  const rowAt = (index: number): number => starts.findLastIndex((rowStart) => rowStart <= index);
  const [firstRow, lastRow] = [rowAt(start), rowAt(end - 1)];
  // The round is taken from the start of a row, where a word starts too.
  const row = Math.min(rowAt(start) + 1, lastRow);
  const words = rows.slice(row, lastRow + 1).join("\n");
  const pattern = firstRound(words.replace(LAYOUT, (gap) => (gap.includes("\n") ? "\n" : " ")).trim(), period);
  const isWholeLines = starts.includes((starts[row] as number) + period);
  const episode: DegenerateInfo = {
    kind: isWholeLines ? "repeated-line" : "repeated-token",
    pattern: isWholeLines ? pattern : pattern.replaceAll("\n", " "),
    count: Math.floor((end - start) / period),
  };
  return { episode, chars: end - start, firstRow, lastRow };
}

/** The start of a text, up to that many characters that are not blanks. */
function firstRound(text: string, period: number): string {
  let end = 0;
  for (let left = period; left > 0 && end < text.length; end++) if (!/\s/.test(text.charAt(end))) left--;
  return text.slice(0, end);
}
