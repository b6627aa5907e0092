/** UTF-8 bytes, or UTF-16 units. */
type Text = Uint8Array | Uint16Array;

export const MAX_PERIOD = 768;

/** A repetition must also match its own earlier part for more than this many units, which the search relies on. */
const PROBE_PAIRS = 24;
const skips = new Uint8Array(512);
const pairBefore = (text: Text, at: number): number => ((text[at - 2] as number) * 31 + (text[at - 1] as number)) & 511;

/** For how many units before `end`, up to `most`, the text is the same as one period earlier. */
export function repeatedLength(text: Text, end: number, period: number, most: number): number {
  const first = Math.max(period, end - most);
  let at = end;
  while (at > first && text[at - 1] === text[at - 1 - period]) at--;
  return end - at;
}

/** The shortest period of a repetition that runs up to `end` and is at least as long as `least` says, or 0. */
export function findPeriod(text: Text, end: number, least: { length: number; rounds: number }): number {
  const longest = Math.min(MAX_PERIOD, end - PROBE_PAIRS - 1);
  if (end < least.length || longest < 1) return 0;
  // Horspool's search for earlier copies of the text's end, which passes over most periods unseen.
  skips.fill(PROBE_PAIRS);
  for (let skip = PROBE_PAIRS - 1; skip >= 0; skip--) skips[pairBefore(text, end - PROBE_PAIRS + 1 + skip)] = skip;
  for (let period = 1; period <= longest; period++) {
    const skip = skips[pairBefore(text, end - PROBE_PAIRS + 1 - period)] as number;
    if (skip > 0) {
      period += skip - 1;
      continue;
    }
    const needed = Math.max(least.length, least.rounds * period, period + PROBE_PAIRS + 1) - period;
    const repeated = repeatedLength(text, end, period, needed);
    if (repeated === needed) return period;
    // By the theorem of Fine and Wilf, no period within a repetition that broke off can do better.
    if (repeated > period) period = repeated;
  }
  return 0;
}
