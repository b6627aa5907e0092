import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { instantEmulator } from "../../../../../test/support/instant-emulator.ts";
import { RunawayDetector } from "../../../src/screen/runaway/detector.ts";
import { Transcript } from "../../../src/screen/transcript/transcript.ts";
import { PlainLines } from "../../../src/screen/xterm/plain-lines.ts";

afterEach(() => vi.restoreAllMocks());

const bytesOf = (text: string) => new TextEncoder().encode(text);
const escapes = (bodies: string) => bodies.split(" ").map((body) => `\x1b${body}`);

/** Each state that the short way must notice, and the output that ends it. */
const STATES = [
  escapes("[31m [m"),
  escapes("[44m [m"),
  escapes("[4:3m [m"),
  escapes("[4h [4l"),
  escapes("[?7l [?7h"),
  escapes("[20h [20l"),
  escapes("[?6h [?6l"),
  escapes("(0 (B"),
  escapes("[?1049h [?1049l"),
  escapes("[?2026h [?2026l"),
  escapes("7 8"),
  ["\x1b)0\x0e", "\x0f"],
  ["\x1b[2;99r\x1b[99H", "\x1b[r\x1b[99H"],
  ["\x1b[1;2r\x1b[2H", "\x1b[r\x1b[99H"],
  ["\x1b[1;2r\x1b[99H", "\x1b[r\x1b[99H"],
  ["\x1b]8;;http://a.test\x07", "\x1b]8;;\x07"],
  ["\x1b]2;", "\x07"],
  ["\x1bP", "\x1b\\"],
];
const ODD_TEXT = ["\t", "a\tb", "\r", "\n", "\b", "\x7f", "\0", "\x1f", "é", "\u0301", "漢字", "😀", "\ufeff", "\x1b"];
const CONTROLS = escapes("[H [A [3D [99C [K [1K [J [2J [3J [2S [T [L [M [3b [6n M c [!p [");

const line = fc.oneof(
  fc.string({ maxLength: 40, size: "max" }),
  fc.nat(26).map((length) => "x".repeat(length)),
  fc.constantFrom("", " ", "ends in blanks  ", "again and again and "),
);
const flood = fc
  .tuple(fc.array(line, { minLength: 1, maxLength: 6 }), fc.constantFrom(1, 3, 12, 12, 40, 150), line)
  .map(([lines, rounds, last]) => `${lines.join("\r\n")}\r\n`.repeat(rounds) + last);
const piece = fc.oneof(
  { weight: 4, arbitrary: flood },
  { weight: 2, arbitrary: fc.tuple(fc.constantFrom(...STATES), flood).map(([[on, off], text]) => on + text + off) },
  { weight: 4, arbitrary: fc.constantFrom(...ODD_TEXT) },
  { weight: 2, arbitrary: fc.constantFrom(...CONTROLS) },
);
const size = fc.tuple(fc.integer({ min: 2, max: 13 }), fc.integer({ min: 1, max: 6 }));
const call = fc.oneof(
  size.map((args) => ["resize", ...args]),
  fc.constantFrom(
    ["noteMark", { type: "start" }],
    ["noteMark", { type: "end", exitCode: 0 }],
    ["beginTurn", { input: "x", kind: "run" }],
    ["beginTurn", { input: "x", kind: "submit" }],
    ["readInput", "begin"],
    ["noteInput", "enter"],
    ["noteClear"],
  ),
);
/** Output is cut between any two characters, and so inside sequences and line ends too. */
const writes = fc
  .tuple(fc.array(piece, { minLength: 1, maxLength: 6 }), fc.array(fc.nat(), { maxLength: 3 }))
  .map(([pieces, cuts]) => {
    const characters = [...pieces.join("")];
    const starts = [0, ...cuts.map((cut) => cut % (characters.length + 1))].sort((a, b) => a - b);
    return starts.map((start, index) => ["write", characters.slice(start, starts[index + 1]).join("")]);
  });
const calls = fc
  .array(fc.tuple(writes, fc.array(call, { maxLength: 2 })), { minLength: 1, maxLength: 5 })
  .map((steps) => steps.flat(2));

/** Makes the calls, and gives every answer, and everything that the emulator could be asked after each. */
function answersTo(calls, [cols, rows], traits) {
  const emulator = instantEmulator(cols, rows, traits);
  emulator.beginReading(1e6);
  const answers = calls.map(([method, ...args]) => ({
    answer: method === "write" ? emulator.write(bytesOf(args[0]), true) : emulator[method](...args),
    screen: emulator.read(true, true),
    snapshot: emulator.snapshot(),
    top: emulator.snapshotTop(),
    commands: emulator.commands(),
    echo: emulator.readInput("keep"),
    turns: [emulator.readTurn(true), emulator.readTurn(true, false, true)],
    text: emulator.textRead(),
  }));
  emulator.dispose();
  return answers;
}

function expectSameAsLongWay(calls, size, traits) {
  const short = answersTo(calls, size, traits);
  const draw = vi.spyOn(PlainLines.prototype, "draw").mockImplementation((_, from) => from);
  const long = answersTo(calls, size, traits);
  draw.mockRestore();
  expect(short).toEqual(long);
  return short;
}

test("the short way through plain lines changes no screen, snapshot or text", () => {
  const traits = fc.record({
    // A short scrollback is soon full, and only then is the short way taken.
    scrollback: fc.record({ lines: fc.nat(12), cells: fc.constantFrom(60, 1000) }),
    windowsBuild: fc.constantFrom(undefined, undefined, undefined, 19045, 22631),
  });
  const taken = vi.spyOn(Transcript.prototype, "add");
  const property = fc.property(calls, size, traits, (...args) => void expectSameAsLongWay(...args));
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(taken.mock.calls.length).toBeGreaterThan(100);
});

test("a flood on a screen of the usual size takes the short way, and a loop in it is still found", () => {
  const numbered = Array.from({ length: 2500 }, (_, n) => `${n} ${"word ".repeat(n % 37)}\r\n`).join("");
  const loop = "I will now try that once more.\r\n".repeat(600);
  const reads = vi.spyOn(RunawayDetector.prototype, "add");
  const emulator = instantEmulator(80, 24);
  emulator.write(bytesOf(numbered));
  reads.mockClear();
  emulator.write(bytesOf(loop));
  expect(reads.mock.calls.length).toBeLessThan(100);

  const [, { answer }] = expectSameAsLongWay(
    [numbered, loop + numbered].map((text) => ["write", text]),
    [80, 24],
    {},
  );
  expect(answer.episodes).toHaveLength(1);
});

test("a row that is used again keeps none of its tabs, links or combining marks", () => {
  const decorated = "\t\x1b]8;;http://a.test\x07e\u0301\x1b]8;;\x07\r\n".repeat(20);
  const calls = [decorated, "\r\n".repeat(9), decorated, "\r\nplain words".repeat(9)].map((text) => ["write", text]);
  expectSameAsLongWay([...calls, ["resize", 5, 3]], [12, 3], { scrollback: { lines: 10, cells: 1000 } });
});
