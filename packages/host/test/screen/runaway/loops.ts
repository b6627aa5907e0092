import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";

export function recordings(group) {
  const folder = new URL(`corpus/${group}/`, import.meta.url);
  return readdirSync(folder).map((name) => ({ name, bytes: gunzipSync(readFileSync(new URL(name, folder))) }));
}

const prose = recordings("tuning")
  .find(({ name }) => name === "tutor.gz")
  .bytes.toString();
const wordsOf = (script) => prose.match(new RegExp(`\\p{sc=${script}}{2,9}`, "gu"));
const english = `I will now check the file again to see if that test passes and then fix a type error in this
  function Sorry let me try another way wait actually const value = await run(); return { ok }`.split(/\s+/);
const languages = [english, ...["Han", "Hangul", "Cyrillic", "Greek", "Latin"].map(wordsOf)];

const word = (words) => fc.nat(words.length - 1).map((index) => words[index]);
const list = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const phrase = (words, most) => list(word(words), 1, most).map((chosen) => chosen.join(" "));
const inAnyLanguage = (make) => fc.oneof(make(english), make(english), ...languages.map(make));
const endless = (round) => round.repeat(Math.ceil(24_000 / round.length));
const salad = (latinWeight) =>
  list(fc.oneof({ arbitrary: word(english), weight: latinWeight }, ...languages.slice(1).map(word)), 2500, 2500);

const families = {
  word: inAnyLanguage(word).map((text) => endless(`${text} `)),
  unspaced: inAnyLanguage(word).map(endless),
  phrase: inAnyLanguage((words) => phrase(words, 14)).map((text) => endless(`${text}. `)),
  line: inAnyLanguage((words) => phrase(words, 14)).map((text) => endless(`${text}\r\n`)),
  block: inAnyLanguage((words) => list(phrase(words, 10), 2, 6)).map((lines) => endless(`${lines.join("\r\n")}\r\n`)),
  salad: fc.oneof(salad(1), salad(5), salad(20)).map((words) => words.join(" ")),
};

/** Runaway text of each family, the same for a given seed. */
export function loops(each, seed) {
  return Object.entries(families).flatMap(([family, text]) =>
    fc.sample(fc.noBias(text), { numRuns: each, seed }).map((loop) => ({ family, bytes: Buffer.from(loop) })),
  );
}
