import type { DegenerateInfo } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";
import { findPeriod, MAX_PERIOD, repeatedLength } from "./repetition.ts";

/** An agent wraps, indents and frames its reply, which hides a loop's exact period. */
const LAYOUT = /[\s\u2500-\u259f]+/g;
/** A small pane may show no more rounds than this. */
const MIN_SHOWN_ROUNDS = 4;
const PROBE_GAP_CHARS = 48;
/** Rounds are counted back this far, which is twice what the longest loop needs. */
const COUNTED_BYTES = 16 * MAX_PERIOD;

export interface WrappedLoop {
  episode: DegenerateInfo;
  /** Its length without the layout. */
  chars: number;
  /** The rows on which it starts and ends, counted from the top of the screen. */
  firstRow: number;
  lastRow: number;
}

/** The loop of a known period that runs up to `end`. */
export function exactLoop(text: Uint8Array, end: number, period: number): { round: string; episode: DegenerateInfo } {
  const length = period + repeatedLength(text, end, period, COUNTED_BYTES);
  const start = roundStart(text, end - length, period);
  const round = textOf(text.subarray(start, start + period));
  return { round, episode: episodeOf(round, round.includes("\n"), length / period) };
}

/** The longest loop that reaches the screen, when blanks and frames are ignored. It may begin in the `earlier` rows. */
export function wrappedLoop(earlier: string[], screen: string[]): WrappedLoop | undefined {
  const rows = [...earlier, ...screen];
  const bare = rows.map((row) => row.replace(LAYOUT, ""));
  const starts = [0];
  for (const { length } of bare) starts.push((starts.at(-1) as number) + length);
  const joined = bare.join("");
  const text = new Uint16Array(joined.length);
  for (let at = 0; at < text.length; at++) text[at] = joined.charCodeAt(at);

  const top = starts[earlier.length] as number;
  let best = { start: 0, end: 0, period: 0 };
  for (let end = top + PROBE_GAP_CHARS; end <= text.length; end += PROBE_GAP_CHARS) {
    const period = findPeriod(text, end, { length: 0, rounds: 2 });
    if (period === 0 || end - period < top) continue;
    while (end < text.length && text[end] === text[end - period]) end++;
    const length = period + repeatedLength(text, end, period, end);
    if (length >= MIN_SHOWN_ROUNDS * period && length > best.end - best.start)
      best = { start: end - length, end, period };
  }
  const { start, end, period } = best;
  if (period === 0) return undefined;

  const rowAt = (index: number): number => starts.findLastIndex((rowStart) => rowStart <= index);
  const [first, last] = [rowAt(start), rowAt(end - 1)];
  // The round is taken from the start of a row, where a word starts too.
  const row = Math.min(first + 1, last);
  const isWholeLines = starts.includes((starts[row] as number) + period);
  const shown = rows.slice(row, last + 1).join("\n");
  const words = shown.replace(LAYOUT, (gap) => (isWholeLines && gap.includes("\n") ? "\n" : " "));
  // As many characters as the period, and the blanks between them.
  const round = new RegExp(`(?:\\S\\s?){1,${period}}`).exec(words)?.[0] ?? "";
  const episode = episodeOf(round, isWholeLines, (end - start) / period);
  return { episode, chars: end - start, firstRow: first - earlier.length, lastRow: last - earlier.length };
}

function episodeOf(round: string, isWholeLines: boolean, rounds: number): DegenerateInfo {
  return { kind: isWholeLines ? "repeated-line" : "repeated-token", pattern: round.trim(), count: Math.floor(rounds) };
}

/** Whether two patterns are one loop. The second may start at another point of the round, or span several rounds. */
export function isSameLoop(...patterns: [string, string]): boolean {
  const bare = patterns.map((pattern) => pattern.replace(LAYOUT, ""));
  const [short = "", long = ""] = bare.sort((one, other) => one.length - other.length);
  return short !== "" && short.repeat(Math.ceil(long.length / short.length) + 1).includes(long);
}

/** Where a round begins: at a line if it has any, or else at a word, or else at a character. */
function roundStart(text: Uint8Array, from: number, period: number): number {
  const round = text.subarray(from, from + period);
  for (const separator of [0x0a, 0x20]) {
    if (round.at(-1) === separator && (from === 0 || text[from - 1] === separator)) return from;
    if (round.includes(separator)) return from + round.indexOf(separator) + 1;
  }
  return from + period - fromCharacterStart(round).length;
}
