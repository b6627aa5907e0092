import fc from "fast-check";
import { expect, test } from "vitest";
import { instantEmulator } from "../../../../../test/support/instant-emulator.ts";
import { copyAsciiRuns } from "../../../src/screen/xterm/ascii-runs.ts";
import { readRowsWhole } from "../../../src/screen/xterm/row-strings.ts";
import { watchingTerminal } from "../watching-terminal.ts";

const controls = "[H [2;4H [3D [2C [A [4h [4l [?7l [?7h [31;44m [4:3m [m [3b [2;3r [?1049h [?1049l (0 (B"
  .split(" ")
  .map((body) => `\x1b${body}`);
const piece = fc.oneof(
  { weight: 3, arbitrary: fc.string({ maxLength: 30, size: "max" }) },
  { weight: 2, arbitrary: fc.constantFrom("漢", "字字字字", "é", "\u0301", "😀", "\r", "\n", "\t", "\b") },
  { weight: 2, arbitrary: fc.constantFrom(...controls, "\x1b]8;;http://a.test\x07", "\x1b]8;;\x07") },
);

test("copying runs of ASCII leaves every cell as xterm alone would", () => {
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), fc.integer({ min: 2, max: 14 }), (pieces, cols) => {
      const [quick, stock] = [watchingTerminal(cols, 4), watchingTerminal(cols, 4)];
      copyAsciiRuns(quick.terminal);
      for (const each of [quick, stock]) each.write(pieces.join(""));
      expect(quick.state()).toEqual(stock.state());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a byte that is not UTF-8 is shown among ASCII, and not dropped", () => {
  const emulator = instantEmulator(10, 1);
  emulator.write(Uint8Array.of(0x61, 0xff, 0x62));
  expect(emulator.read().lines).toEqual(["a\ufffdb"]);
});

test("a row that is read in one piece has the text that xterm gives", () => {
  fc.assert(
    fc.property(fc.array(piece), fc.boolean(), fc.nat(5), fc.nat(14), (pieces, trims, start, end) => {
      const view = watchingTerminal(12, 1);
      readRowsWhole(view.terminal);
      view.write(pieces.join(""));
      const row = view.core.buffer.lines.get(view.core.buffer.ybase);
      // A call that asks for the columns too is left to xterm.
      expect(row.translateToString(trims, start, end)).toBe(row.translateToString(trims, start, end, []));
    }),
    { seed: 1, numRuns: 300 },
  );
});
