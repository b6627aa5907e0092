const NONE = 0;
const LATIN = 1;

/** Each script's ranges. Japanese mixes kana with Han, so they count as one. */
// biome-ignore format: a table reads better than a column
const SCRIPTS: [number, number][][] = [
  [[0x41, 0x5a], [0x61, 0x7a], [0xc0, 0x24f], [0x1e00, 0x1eff]], // Latin
  [[0x370, 0x3ff]], [[0x400, 0x52f]], [[0x530, 0x58f]], [[0x590, 0x5ff]], // Greek, Cyrillic, Armenian, Hebrew
  [[0x600, 0x6ff]], [[0x900, 0x97f]], [[0x980, 0x9ff]], [[0xa00, 0xaff]], // Arabic, and the north of India
  [[0xb80, 0xdff]], [[0xe00, 0xeff]], [[0x10a0, 0x10ff]], // The south of India, Thai and Lao, Georgian
  [[0x3040, 0x30ff], [0x4e00, 0x9fff]], [[0xac00, 0xd7af]], // Han and kana, Hangul
];
const SCRIPT_OF = new Uint8Array(0x10000);
for (const [index, ranges] of SCRIPTS.entries()) {
  for (const [first, last] of ranges) SCRIPT_OF.fill(index + LATIN, first, last + 1);
}

/** A list or a table of translations changes script only across one of these. */
const SEPARATES = new Uint8Array(0x80);
for (const character of '\n\t,;:|/"=()') SEPARATES[character.charCodeAt(0)] = 1;

/**
 * The least score of gibberish. The score is the changes of script, times the number of scripts beyond the first two.
 */
const MIN_MIXING = 24;
/** Binary data also decodes to letters of many scripts, but it has more invalid characters than this. */
const MAX_BROKEN_CHARACTERS = 8;

/** Whether this stretch of UTF-8 keeps changing script in mid-sentence. */
export function isGibberish(text: Uint8Array, start: number, end: number): boolean {
  let at = start;
  // Most output is ASCII. Any word of another script is at least four bytes long, so this cannot step over one.
  while (at < end && (text[at] as number) < 0x80) at += 4;
  while (at < end && (text[at] as number) < 0xc0) at++;
  let scripts = 0;
  let changes = 0;
  let broken = 0;
  let previous = NONE;
  let letter = NONE;
  while (at < end) {
    let code = text[at++] as number;
    if (code < 0x80) {
      if (SEPARATES[code]) previous = NONE;
    } else {
      const length = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
      let isWhole = code >= 0xc2;
      code &= 0x3f >> length;
      for (let left = length; left > 0 && isWhole; left--) {
        isWhole = ((text[at] as number) & 0xc0) === 0x80;
        if (isWhole) code = (code << 6) | ((text[at++] as number) & 0x3f);
      }
      if (!isWhole || code === 0xfffd) broken++;
      if (!isWhole || code > 0xffff) code = 0;
    }
    const script = SCRIPT_OF[code] as number;
    // A letter on its own is a symbol, as in a formula.
    if (script !== NONE && script === letter && script !== previous) {
      if (previous !== NONE) changes++;
      scripts |= 1 << script;
      previous = script;
    }
    letter = script;
  }
  let extraScripts = -2;
  for (; scripts > 0; scripts >>= 1) extraScripts += scripts & 1;
  return broken <= MAX_BROKEN_CHARACTERS && changes * extraScripts >= MIN_MIXING;
}
