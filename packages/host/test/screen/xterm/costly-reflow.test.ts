import { createRequire } from "node:module";
import { boundCostlyOutput } from "@pstdio/terminal-rules/screen";
import fc from "fast-check";
import { expect, test, vi } from "vitest";

/** A copy of xterm with classes of its own, since the bounds patch those. */
function freshXterm() {
  const require = createRequire(import.meta.url);
  delete require.cache[require.resolve("@xterm/headless")];
  return require("@xterm/headless").Terminal;
}
const [Bounded, Stock] = [freshXterm(), freshXterm()];

function drawn(Terminal, options, output) {
  const terminal = new Terminal({ ...options, allowProposedApi: true, logLevel: "off" });
  if (Terminal === Bounded) boundCostlyOutput(terminal);
  terminal._core._inputHandler.parse(output);
  return terminal;
}

function contents({ buffer: { normal } }) {
  const rows = Array.from({ length: normal.length }, (_, y) => normal.getLine(y));
  return [normal.baseY, normal.cursorY, rows.map((row) => [row.isWrapped, row.translateToString()])];
}

test("narrowing leaves the same rows as xterm alone", () => {
  const text = fc.tuple(fc.constantFrom("abcdefg", "a漢b", "漢字"), fc.nat(300)).map(([run, n]) => run.repeat(n));
  const pieces = fc.array(fc.oneof(text, fc.constantFrom("\r\n", "\r\n$ ", "\x1b[2A")), { minLength: 3 });
  const sizes = [fc.integer({ min: 40, max: 90 }), fc.integer({ min: 2, max: 9 }), fc.integer({ min: 1, max: 12 })];
  fc.assert(
    fc.property(pieces, ...sizes, (output, cols, narrow, rows) => {
      const [bounded, stock] = [Bounded, Stock].map((Terminal) => {
        const terminal = drawn(Terminal, { cols, rows: 8, scrollback: 20 }, output.join(""));
        // Left alone, xterm overwrites its last rows with those that do not fit, unless its ring starts at zero.
        const { lines } = terminal._core.buffer;
        if (Terminal === Stock)
          lines.set = (y, line) => y >= 0 && Object.getPrototypeOf(lines).set.call(lines, y, line);
        terminal.resize(narrow, rows);
        return contents(terminal);
      });
      expect(bounded).toEqual(stock);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("narrowing keeps each combining mark on its letter", () => {
  const terminal = drawn(Bounded, { cols: 9, rows: 9 }, "a\u0301bc\u0302de\u0303fgh\u0304ij\u0305k\r\n");
  terminal.resize(4, 9);
  const rows = [0, 1, 2].map((y) => terminal.buffer.normal.getLine(y).translateToString(true));
  expect(rows).toEqual(["a\u0301bc\u0302d", "e\u0303fgh\u0304", "ij\u0305k"]);
});

test.each([
  ["one line of 1.5 MB", `${"0123456789".repeat(150_000)}\r\n`],
  ["1,500 full lines", `${"0123456789".repeat(100)}\r\n`.repeat(1500)],
])("narrowing %s to 2 columns makes few more rows than it keeps", (_, output) => {
  const terminal = drawn(Bounded, { cols: 1000, rows: 500, scrollback: 1000 }, output);
  const newRows = vi.spyOn(terminal._core.buffer, "getBlankLine");
  terminal.resize(2, 500);
  expect(newRows.mock.calls.length).toBeLessThan(6000);
  const [, , rows] = contents(terminal);
  expect(rows.map(([, text]) => text).join("")).toBe(`${"0123456789".repeat(300).slice(2)}  `);
});
