import fc from "fast-check";
import { expect, test } from "vitest";
import { finish } from "../../../src/screen/steps.ts";
import { StepwiseParser } from "../../../src/screen/xterm/stepwise-parser.ts";
import { watchingTerminal } from "../watching-terminal.ts";

const controls = [
  ..."c #8 [J [1J [?2J [2L [M [2S [T [2'} ['~ [b [5b [999b [4h [4l [?7l [?1049h [?1049l [2;3r [H [44m [6n".split(" "),
  ...["[ @", "[2 A", "]2;one\x07", "]2;two\x1b\\", "]2;cancelled\x18", "]8;;http://a.test\x07"],
].map((body) => `\x1b${body}`);
const piece = fc.oneof(fc.constantFrom("a", "word ", "漢", "e\u0301", "😀", "\r\n"), fc.constantFrom(...controls));

test("drawing in steps leaves the same screen and replies as xterm alone", () => {
  fc.assert(
    fc.property(fc.array(piece, { size: "medium" }), fc.integer({ min: 2, max: 14 }), (pieces, cols) => {
      const [stepwise, stock] = [watchingTerminal(cols, 4), watchingTerminal(cols, 4)];
      // A screen that seems huge is stopped at every sequence that can be costly.
      const seemsHuge = Object.create(stepwise.terminal, { rows: { value: 20_000 } });
      finish(new StepwiseParser(seemsHuge).parse(pieces.join("")));
      stock.write(pieces.join(""));
      expect([stepwise.state(), stepwise.seen]).toEqual([stock.state(), stock.seen]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each(["a", "漢", "e\u0301", "\x1b[4hb", "\x1b[4h漢"])(
  "a repeat of %j that takes many steps is the same",
  (text) => {
    const [stepwise, stock] = [watchingTerminal(301, 20), watchingTerminal(301, 20)];
    const output = `${"字x".repeat(500)}\x1b[1;2H${text}\x1b[4000b!`;
    finish(new StepwiseParser(stepwise.terminal).parse(output));
    stock.write(output);
    expect(stepwise.state()).toEqual(stock.state());
  },
);
