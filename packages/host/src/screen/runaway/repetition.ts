import type { DegenerateInfo } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/plumbing/bytes";

/** A loop is at least this long, and goes round at least this often. */
const MIN_LOOP_BYTES = 3584;
export const MIN_ROUNDS = 8;
export const MAX_PERIOD_BYTES = 768;

/** What healthy programs repeat: numbers, hex, the values in an empty array, and rows of one test mark. */
const DATA = /\b(?:null|none|nil|nan|true|false|undefined)\b|\de[+-]|([a-z])\1{3,}|(?:0x|\\x)?(?:[\da-f]{2})+/gi;
const BASE64 = /^(?![A-Z]?[a-z]+$)(?:[\w+/=-]+|(?:[\w+/=-]{60,}\n)+)$/;
const TABLE_ROW = /[|│┃║].*[|│┃║]/;

const PROBE_PAIRS = 24;
const skips = new Uint8Array(512);
const pairBefore = (text: Uint8Array, at: number): number =>
  ((text[at - 2] as number) * 31 + (text[at - 1] as number)) & 511;

/** For how many bytes before `end`, up to `most`, the text is the same as one period earlier. */
export function repeatedBytes(text: Uint8Array, end: number, period: number, most: number): number {
  const first = Math.max(period, end - most);
  let at = end;
  while (at > first && text[at - 1] === text[at - 1 - period]) at--;
  return end - at;
}

/** The shortest period of a loop that runs up to `end`, or 0. */
export function findPeriod(text: Uint8Array, end: number): number {
  if (end < MIN_LOOP_BYTES) return 0;
  // Horspool's search for earlier copies of the text's end, which passes over most periods unseen.
  skips.fill(PROBE_PAIRS);
  for (let skip = PROBE_PAIRS - 1; skip >= 0; skip--) skips[pairBefore(text, end - PROBE_PAIRS + 1 + skip)] = skip;
  for (let period = 1; period <= MAX_PERIOD_BYTES; period++) {
    const skip = skips[pairBefore(text, end - PROBE_PAIRS + 1 - period)] as number;
    if (skip > 0) {
      period += skip - 1;
      continue;
    }
    const needed = Math.max(MIN_LOOP_BYTES, MIN_ROUNDS * period) - period;
    const repeated = repeatedBytes(text, end, period, needed);
    if (repeated === needed) return period;
    // By the theorem of Fine and Wilf, no period within a repetition that broke off can do better.
    if (repeated > period) period = repeated;
  }
  return 0;
}

/** The loop that runs up to `end`, unless it is one that healthy programs print. */
export function describeLoop(text: Uint8Array, end: number, period: number): DegenerateInfo | undefined {
  const length = period + repeatedBytes(text, end, period, 2 * MIN_ROUNDS * MAX_PERIOD_BYTES);
  const start = roundStart(text, end - length, period);
  const round = textOf(text.subarray(start, start + period));
  if (isData(round)) return undefined;
  return {
    kind: round.includes("\n") ? "repeated-line" : "repeated-token",
    pattern: round.trim(),
    count: Math.floor(length / period),
  };
}

/** Whether healthy programs repeat this. They draw bars and rules with many signs, but not with `!` or `?`. */
export function isData(round: string): boolean {
  if (/^\s*[!?][!?\s]*$/.test(round)) return false;
  return (
    /^[\0-\x7f]$/.test(round) || BASE64.test(round) || TABLE_ROW.test(round) || !/\p{L}/u.test(round.replace(DATA, ""))
  );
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
