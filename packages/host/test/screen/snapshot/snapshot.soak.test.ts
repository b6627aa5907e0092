import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { instantEmulator } from "../../../../../test/support/instant-emulator.ts";
import { scale } from "../../../../../test/support/system.ts";
import { recordings } from "../runaway/loops.ts";
import { watchingTerminal } from "../watching-terminal.ts";

/** The states that the TSDoc of `TerminalHandle.view` lists as not reproduced. */
function isKnownGap({ terminal, core }) {
  const { normal, active } = terminal.buffer;
  for (const buffer of [normal, active]) {
    for (let y = 0; y < buffer.length; y++) {
      const line = buffer.getLine(y);
      for (let x = 0; x < terminal.cols; x++) {
        const cell = line.getCell(x);
        const isSecondHalf = cell.getWidth() === 0 && !cell.getChars();
        if (isSecondHalf !== (line.getCell(x - 1)?.getWidth() === 2)) return true;
        if (cell.getWidth() > 0 && cell.getChars().startsWith("\u0301")) return true;
      }
    }
  }
  const { _curAttrData: pen, _parser: parser } = core._inputHandler;
  const isAtEdge = active.cursorX >= terminal.cols - 1;
  if (!terminal.modes.wraparoundMode && isAtEdge && parser.precedingJoinState >> 1 === 2) return true;
  // Restoring the cursor restores the underline's flags and not its style.
  const hasStyle = !pen.extended.isEmpty();
  return hasStyle !== Boolean(pen.hasExtendedAttrs()) || hasStyle !== Boolean(pen.fg & 0x10000000);
}

/** Joins after `cut` bytes, and expects the same state as a terminal that saw everything, then and at the end. */
function joinLate(output, cut, cols = 10, rows = 4, isGenerated = false) {
  const bytes = Buffer.from(output);
  // The host holds back a character until it is whole.
  while (cut > 0 && (bytes[cut] & 0xc0) === 0x80) cut--;
  const host = instantEmulator(cols, rows);
  const early = watchingTerminal(cols, rows);
  const late = watchingTerminal(cols, rows);
  host.write(bytes.subarray(0, cut));
  early.write(bytes.toString("utf8", 0, cut));
  if (isGenerated) fc.pre(!isKnownGap(early));
  late.write(host.snapshot().snapshot);
  expect(late.seen.replies).toBe("");
  expect(late.state()).toEqual(early.state());
  for (const view of [early, late]) view.write(bytes.toString("utf8", cut));
  expect(late.state()).toEqual(early.state());
  return late;
}

const csi = (body) => `\x1b[${body}`;
const small = fc.integer({ min: 0, max: 12 });
const oneOf = (list) => fc.constantFrom(...list.split(" "));
const text = fc.constantFrom(
  "a",
  "lqk",
  "hello world ",
  "0123456789",
  " ",
  "é",
  "漢",
  "字字字",
  "😀",
  "e\u0301",
  "漢\u0301",
);
const sgr = oneOf(
  "0 1 2 3 4 4:3 5 7 8 9 21 22 24 27 31 39 42 49 53 95 104 38;5;3 48;5;200 38;2;1;2;3 48:2::9:8:7 58;5;9",
).map((code) => csi(`${code}m`));
const piece = fc.oneof(
  { weight: 8, arbitrary: text },
  { weight: 4, arbitrary: sgr },
  { weight: 3, arbitrary: fc.constantFrom("\r\n", "\n", "\r", "\b", "\t", "\x0e", "\x0f", "\n\n\n\n") },
  { weight: 4, arbitrary: fc.tuple(small, fc.constantFrom(..."ABCDEFGdIZ@PXLMSTb")).map((p) => csi(p.join(""))) },
  { weight: 2, arbitrary: fc.tuple(small, small, oneOf("H H r")).map(([a, b, final]) => csi(`${a};${b}${final}`)) },
  { weight: 2, arbitrary: oneOf("J 1J 2J 3J K 1K 2K g 3g 4h 4l 20h 20l !p 6n c").map(csi) },
  {
    weight: 3,
    arbitrary: fc
      .tuple(oneOf("1 6 7 9 12 25 45 47 66 1000 1002 1003 1004 1006 1016 1047 1048 1049 1049 2004 2026"), oneOf("h l"))
      .map((parts) => csi(`?${parts.join("")}`)),
  },
  { weight: 2, arbitrary: oneOf("7 8 D E M H = > (0 (B )0 *A n c #8").map((body) => `\x1b${body}`) },
  fc.constantFrom(
    csi("3 q"),
    csi("6 q"),
    csi("0 q"),
    "\x1b]0;tïtle\x07",
    "\x1b]2;b\x1b\\",
    "\x1bP$qm\x1b\\",
    "\x1b_x\x1b\\",
  ),
);

test("a late joiner has the state of a terminal that saw everything, wherever the output is cut", () => {
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 60, size: "max" }),
      fc.nat(),
      fc.integer({ min: 5, max: 14 }),
      fc.integer({ min: 1, max: 6 }),
      (pieces, at, cols, rows) => {
        const output = pieces.join("");
        joinLate(output, at % (Buffer.byteLength(output) + 1), cols, rows, true);
      },
    ),
    { seed: 1, numRuns: scale(600, 20_000) },
  );
}, 600_000);

describe("a late joiner gets, at every byte", () => {
  test.each([
    ["wrapped lines in the scrollback", `${"word ".repeat(14)}\r\nend`],
    ["a wide character that did not fit", "\x1b[7m123456789漢字\x1b[m"],
    ["a combining mark after its letter", "e\u0301\u0302漢\u0301\r\n\u0301x"],
    ["a repeat", "\x1b[4hab\r-\x1b[5b"],
    ["a pending wrap", "0123456789\x1b[31mx\x1b[?1049h\x1b[H01234567漢\x1b[mx"],
    ["the background of erased cells", "\x1b[44m\x1b[2J\x1b[mab\x1b[41m\x1b[3X\n\n\n\n"],
    ["both screens", "shell\x1b[32m\x1b[?1049h\x1b[m\x1b[2;2Hvim\x1b[?1049lback"],
    ["margins and origin", "\x1b[2;3r\x1b[?6h\x1b[2;1Ha\nb\nc"],
    ["the saved cursor", "\x1b[2;3H\x1b[1m\x1b(0\x1b7\x1b(B\x1b[m\x1b[Hq\x1b8q\x1b[1Cq"],
    ["a repeat of a struck character", "\x1b[9ma\x1b[b"],
    ["underline colours", "\x1b[4:3;58;2;1;2;3ma\x1b[59mb\x1b[24mc"],
    ["tab stops", "\x1b[3g\x1b[4G\x1bH\r\tx"],
    ["protected cells", '\x1b[1"qab\x1b[0"qcd\x1b[?2K'],
    ["hyperlinks", "\x1b]8;id=1;https://example.com\x1b\\a long link\x1b]8;;\x07 text"],
    ["the palette", "\x1b]4;1;#ff0000;2;rgb:0/f/0;3;?\x07\x1b]10;#111;#222\x07\x1b]104;1\x07\x1b]110\x07"],
    ["sequences that are ignored", "\x1b[1?2ma\x1bP1?q b\x1b\\\x1b]x;c\x07\x1b]777;d\x07\x1b^e\x1b\\f"],
    ["a control inside a sequence", "ab\x1b[3\n1mc"],
  ])("%s", (_, output) => {
    for (let cut = 0; cut <= Buffer.byteLength(output); cut++) joinLate(output, cut);
  });
});

test("a late joiner reports the mouse in the encoding that the program chose", () => {
  const output = "\x1b[?1000h\x1b[?1006h";
  const late = joinLate(output, output.length);
  late.core.coreMouseService.triggerMouseEvent({ col: 2, row: 1, x: 0, y: 0, button: 0, action: 1 });
  expect(late.seen.replies).toBe("\x1b[<0;3;2M");
});

test("a late joiner gets a full scrollback whose first line is a continuation", () => {
  const output = "0123456789abc".repeat(900);
  expect(joinLate(output, output.length - 100).state().normal[0]).toMatch(/^wrapped/);
});

test("a snapshot also restores a used terminal after its reset", () => {
  const view = watchingTerminal(10, 4);
  view.write("old\x1b[?25l\x1b[20h\x1b]2;unfinished");
  view.terminal.reset();
  view.write(instantEmulator(10, 4).snapshot().snapshot);
  expect(view.state()).toEqual(watchingTerminal(10, 4).state());
});

test.each([
  [6, 3],
  [25, 7],
])("a late joiner gets the screen after a resize to %i by %i", (cols, rows) => {
  const output = `\x1b[32m${"some 漢字 words ".repeat(6)}\x1b[m\r\n$ `;
  const host = instantEmulator(10, 4);
  const early = watchingTerminal(10, 4);
  const late = watchingTerminal(cols, rows);
  host.write(Buffer.from(output));
  early.write(output);
  host.resize(cols, rows);
  early.terminal.resize(cols, rows);
  late.write(host.snapshot().snapshot);
  expect(late.state()).toEqual(early.state());
});

describe("a late joiner gets the screen of a real program", () => {
  test.each([...recordings("tuning"), ...recordings("held-out")])(
    "$name",
    ({ bytes }) => {
      const output = Buffer.from(bytes.subarray(0, scale(6000, bytes.length))).toString();
      const cuts = fc.sample(fc.noBias(fc.nat(Buffer.byteLength(output))), { seed: 1, numRuns: scale(2, 12) });
      for (const cut of cuts) joinLate(output, cut, 100, 30);
    },
    120_000,
  );
});
