// Searches for output that holds the screens' thread, and prints the cases with the longest single steps.
// Run `node bench/costly-search.js [seed] [cases]` after `pnpm run bundle`. The same seed gives the same cases.
import { inlineScreens } from "@pstdio/host/internal/screens";

const [seed = 1, cases = 100] = process.argv.slice(2).map(Number);
const [COLS, ROWS] = [1000, 500];
const SHOWN = 20;

let state = seed;
function pick(choices) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return choices[Math.floor((state / 2 ** 32) * choices.length)];
}
const some = (most, make) => Array.from({ length: pick([...Array(most + 1).keys()]) }, make);

const TEXTS = ["a", " ", "漢", "e\u0301", `e${"\u0301".repeat(31)}`, "😀", "│", "> 1. a ", "[x] ", "token", "? ", "1"];
const FILLS = [...TEXTS, "─", "(", "[", ": ", "pass", "  1. a\r\n", "❯ a\r\n", "\x1b[31ma\x1b[7;42mb\x1b[m"];
const NUMBERS = ["", 0, 1, 2, 3, 499, 1000, 999999999];
const MODES = [3, 6, 7, 25, 45, 47, 1047, 1048, 1049, 2004, 2026];
const SETTINGS = [
  ...'[4h [?7l [?6h [?45h [?1049h [?25l [?2004h [2;499r [1;499r [3g [44m [7m [4:3m [20h (0 [1"q'.split(" "),
  "]8;;http://a.test\x07",
].map((body) => `\x1b${body}`);
const CSI = [
  ...Array.from("@ABCDEFGHIJKLMPSTXZ`abcdefghlmnrstu", (final) => ["", final]),
  ...[" @", " A", " q", "!p", "'}", "'~", '"q', "$p"].map((final) => ["", final]),
  ...["?J", "?K", "?n", "?$p", "?u", ">c", ">u", "<u", "=u", ">m"].map((id) => [id[0], id.slice(1)]),
];
const OSC = [0, 1, 2, 4, 7, 8, 9, 10, 11, 12, 52, 104, 110, 111, 112, 133, 633, 777];
const payload = () => pick(["?", "1;?;", "1;#fff;", ";", "4;3", "A", ";http://a.test"]).repeat(pick([1, 1, 5000]));

function csi() {
  const [prefix, final] = pick(CSI);
  return `\x1b[${prefix}${some(2, () => pick(NUMBERS)).join(";")}${final}`;
}
const PIECES = [
  csi,
  csi,
  csi,
  () => `${pick(TEXTS)}\x1b[${pick(NUMBERS)}b`,
  () => `\x1b[?${pick(MODES)}${pick("hl")}`,
  () => `\x1b${pick([..."78DEHM=>cno|}~", "#8", "%G", "(0"])}`,
  () => `\x1b]${pick(OSC)};${payload()}\x07`,
  () => `\x1b${pick(["P$q", "P+q", "_", "^", "X"])}${payload()}\x1b\\`,
  () => pick("\n\r\t\b\v\x07\x0e\x0f").repeat(pick([1, 200])),
  () => pick(TEXTS).repeat(pick([1, 200])),
];
const QUESTIONS = [["snapshot"], ["read", true, true], ["readTurn", true]];

/** The longest that the event loop waits while `work` goes on. */
async function longestStep(work) {
  let [longest, isDone] = [0, false];
  const done = work.finally(() => (isDone = true));
  while (!isDone) {
    const began = performance.now();
    await new Promise(setImmediate);
    longest = Math.max(longest, performance.now() - began);
  }
  await done;
  return longest;
}

const found = [];
for (let number = 0; number < cases; number++) {
  const settings = some(3, () => pick(SETTINGS)).join("");
  const text = pick(FILLS);
  const fill = `${text.repeat((COLS * (ROWS - 2)) / text.length)}${pick(["", "x", "\r\n> ", "\r\n1. a\r\n2. b\r\n? "])}`;
  const output = [pick(PIECES)(), ...some(2, () => pick(PIECES)())].join("");
  const screen = inlineScreens.open(COLS, ROWS);
  await screen("expectHints", pick([[], ["esc to interrupt"]]));
  await screen("beginTurn", { input: "x", kind: "submit" });
  // Insert mode comes after the filling, which it would only make slow.
  await screen("write", Buffer.from(settings.replaceAll("\x1b[4h", "") + fill + settings));
  const write = ["write", Buffer.from(output.repeat(Math.ceil(40 / output.length)))];
  const resize = ["resize", pick([2, 3, 80, 999]), pick([1, 24, ROWS])];
  for (const question of [write, ["summary"], pick(QUESTIONS), resize]) {
    const ms = await longestStep(screen(...question));
    const what = question === write ? "write" : question.join(" ");
    found.push({ ms, story: [number, what, settings, text.slice(0, 8), output.slice(0, 30)] });
  }
  await screen("dispose");
}
console.log("Longest step, then the case, the work, the settings, the text that fills the screen, and the output");
for (const { ms, story } of found.sort((one, other) => other.ms - one.ms).slice(0, SHOWN)) {
  console.log(`${ms.toFixed(0)} ms`, JSON.stringify(story));
}
