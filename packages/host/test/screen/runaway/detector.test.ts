import { WholeCharacters } from "@pstdio/plumbing/bytes";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { instantEmulator } from "../../../../../test/support/instant-emulator.ts";
import { retainedBytes } from "../../../../../test/support/memory.ts";
import { loops, recordings } from "./loops.ts";

const real = [...recordings("tuning"), ...recordings("held-out")];
/** Finds episodes as a session's screen does. */
function newDetector() {
  const [emulator, characters] = [instantEmulator(80, 24), new WholeCharacters()];
  return { write: (bytes) => emulator.write(characters.push(bytes)).episodes };
}
const detect = (output) => newDetector().write(Buffer.from(output));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("");
const healthy = times(600, (n) => `Compiled module ${n}\r\n`);

describe("healthy output raises no alarm", () => {
  test.each(real)("$name", ({ bytes }) => {
    expect(bytes.length).toBeGreaterThan(200);
    expect(detect(bytes)).toEqual([]);
  });

  test.each([
    ["a return", "\rStill working"],
    ["backspaces", "busy\b\b\b\b"],
    ["a move to the left", "busy\x1b[4D"],
    ["a move to a column", "\x1b[3Gbusy"],
    ["a move up", "Working\r\nPlease wait\r\n\x1b[2A"],
    ["a move up and down", "\x1b[2A\rWorking\x1b[2B"],
    ["addressing", "\x1b[5;1HWorking\r\n"],
    ["a saved cursor", "\x1b7Working\r\n\x1b8"],
    ["the alternate screen", "\x1b[?1049hWorking\r\n\x1b[?1049l"],
    ["a title", "\x1b]0;Working on it\x07"],
  ])("text redrawn with %s", (_, frame) => {
    expect(detect(healthy + frame.repeat(5000))).toEqual([]);
  });

  test.each(["=", "─", "s", "ff ", "0x00, ", "null,", "YWJj", "| ok | ok |\r\n", "\r\n"])("a run of %j", (round) => {
    expect(detect(round.repeat(20_000))).toEqual([]);
  });
});

describe("runaway output", () => {
  test("at least 95% of loops are caught within 8 KiB of their start, each once", () => {
    const all = loops(100, 2);
    const caught = all.filter(({ family, bytes }, index) => {
      const detector = newDetector();
      detector.write(Buffer.from(healthy.slice(0, index * 17)));
      const early = detector.write(bytes.subarray(0, 8192));
      const episodes = [...early, ...detector.write(bytes.subarray(8192))];
      expect(episodes.length).toBeLessThanOrEqual(1);
      const kind = { line: "repeated-line", block: "repeated-line", salad: "gibberish" }[family] ?? "repeated-token";
      return early[0]?.kind === kind;
    });
    expect(caught.length / all.length).toBeGreaterThanOrEqual(0.95);
  });

  test.each([
    ["y\r\n", "repeated-line", "y"],
    ["Let me check.\r\nIt failed.\r\n", "repeated-line", "Let me check.\nIt failed."],
    ["I am sorry. ", "repeated-token", "I am sorry."],
    ["Sorry", "repeated-token", "Sorry"],
    ["的", "repeated-token", "的"],
  ])("names the pattern of %j and counts its rounds", (round, kind, pattern) => {
    const count = Math.floor(3584 / Buffer.byteLength(round.replaceAll("\r", "")));
    expect(detect(round.repeat(9000))).toEqual([{ kind, pattern, count }]);
  });

  test("is found above a status area that is redrawn", () => {
    const frame = (n) => `Let me try again.\r\n${"─".repeat(80)}\r\nThinking ${n}\r\n\x1b[2A\x1b[J`;
    expect(detect(times(500, frame))).toMatchObject([{ pattern: "Let me try again." }]);
  });

  test("is one episode despite a slip, and another after a recovery or a change of loop", () => {
    const loop = "once more ".repeat(1000);
    expect(detect(`${loop}oops ${loop}`)).toHaveLength(1);
    expect(detect(loop + healthy + loop)).toHaveLength(2);
    expect(detect(loop + "again ".repeat(2000))).toHaveLength(2);
  });
});

describe("the result does not depend on", () => {
  const samples = loops(4, 3);
  const output = fc
    .tuple(fc.constantFrom(...real), fc.constantFrom(...samples))
    // Some recordings end on the alternate screen, where it is frames that are judged, and not bytes.
    .map(([before, loop]) => Buffer.concat([before.bytes, Buffer.from("\x1b[?1049l"), loop.bytes]));
  const sizes = fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 });
  function* pieces(whole, lengths) {
    for (let at = 0, n = 0; at < whole.length; n++) yield whole.slice(at, (at += lengths[n % lengths.length]));
  }

  test("chunking", () => {
    const property = fc.property(output, sizes, (bytes, lengths) => {
      const detector = newDetector();
      expect([...pieces(bytes, lengths)].flatMap((piece) => detector.write(piece))).toEqual(detect(bytes));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("colour", () => {
    const property = fc.property(fc.constantFrom(...samples), sizes, ({ bytes }, lengths) => {
      const coloured = [...pieces([...bytes.toString()], lengths)].map(
        (piece, n) => `\x1b[1;38;5;${n % 256}m${piece.join("")}\x1b(B\x1b[m`,
      );
      expect(detect(coloured.join(""))).toEqual(detect(bytes));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([
  ["one line", ""],
  ["one escape sequence", "\x1b]"],
])("memory does not grow with %s of 64 MiB", (_, opening) => {
  const piece = Buffer.from(times(200_000, (n) => `w${n} `)).subarray(0, 2 ** 20);
  const detector = newDetector();
  detector.write(Buffer.from(opening));
  const before = retainedBytes();
  for (let n = 0; n < 64; n++) detector.write(piece);
  expect(retainedBytes() - before).toBeLessThan(32 * 2 ** 20);
  expect(detector.write(Buffer.from(`\x07${"again ".repeat(2000)}`))).toHaveLength(1);
});
