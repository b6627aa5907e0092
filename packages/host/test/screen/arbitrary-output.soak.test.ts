import fc from "fast-check";
import { expect, test } from "vitest";
import { mockTerminal } from "../../../../test/support/driving.ts";
import { cutAt, cuts } from "../../../../test/support/junk.ts";
import { scale } from "../../../../test/support/system.ts";
import { ShellMarks } from "../../src/session/shell-marks.ts";

const SECRET = "0123456789abcdef0123456789abcdef";

test("just the shell's own fresh marks are found, at their offsets, wherever the output is cut", () => {
  const mark = fc.record({
    status: fc.option(fc.nat(255)),
    secret: fc.constantFrom(SECRET, SECRET, SECRET.slice(1), `${SECRET}0`),
    number: fc.nat(30),
  });
  const noise = fc.oneof(
    fc.uint8Array({ maxLength: 200, size: "max" }),
    fc.constantFrom("\x1b]133;", "\x1b]133;C\x07", "7\x07", "\x07", "\x1b", "日本").map((text) => Buffer.from(text)),
  );
  const property = fc.property(fc.array(fc.oneof(mark, noise)), cuts, (parts, places) => {
    let output = Buffer.alloc(0);
    let latest = -1;
    const expected = [];
    for (const part of parts) {
      const { status, secret, number } = part;
      const text = `\x1b]133;${status === null ? "C" : `D;${status}`};pstdio=${secret}-${number}\x07`;
      output = Buffer.concat([output, secret ? Buffer.from(text) : part]);
      if (secret !== SECRET || number <= latest) continue;
      latest = number;
      const kind = status === null ? { kind: "command" } : { kind: "prompt", exitCode: status };
      expected.push(kind);
    }
    for (const chunks of [cutAt(output, places), cutAt(output, [...output.keys()])]) {
      const marks = new ShellMarks();
      const found = [];
      marks.opened({ markSecret: SECRET });
      marks.handlers.add((each) => void found.push(each));
      for (const chunk of chunks) marks.data(chunk);
      expect(found).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: scale(100, 10_000) });
});

test("any output gives a well-formed menu or none, the same wherever it is cut", async () => {
  const { mock, guest } = mockTerminal();
  const scrap = fc.oneof(
    fc.constantFrom(
      "\r\n",
      "\r",
      " ",
      "  ",
      "❯ ",
      "> ",
      "● ",
      "○ ",
      "1. ",
      "2) ",
      "│",
      "────",
      "#? ",
      "Yes",
      "日本",
      "e\u0301",
    ),
    fc.constantFrom("?25l", "?25h", "?1049h", "7m", "2m", "36m", "m", "A", "H", "2J", "K").map((end) => `\x1b[${end}`),
    fc.string({ unit: "binary", maxLength: 4 }),
  );
  const layout = fc.constantFrom(
    ["\x1b[?25l", "Proceed?", "\r\n", "❯ ", "1. ", "Yes", "\r\n", "  ", "2. ", "Maybe", "\r\n", "  ", "3. ", "No"],
    ["\x1b[?25l", "? Pick", "\r\n", "  ", "Yes", "\r\n", "\x1b[36m", "❯ ", "No", "\x1b[m", "\r\n", "  ", "Later"],
    ["Which?", "\r\n", "1) ", "Yes", "\r\n", "2) ", "No", "\r\n", "#? "],
    [],
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(1), fc.array(scrap)), { maxLength: 4 });
  const size = fc.record({ cols: fc.integer({ min: 1, max: 60 }), rows: fc.integer({ min: 1, max: 20 }) });
  async function menuAfter(chunks, dimensions) {
    const { id } = await guest.peer.call("terminal.spawn", { program: "prog", ...dimensions });
    for (const chunk of chunks) await mock.channels.at(-1).emit(chunk);
    const menu = await guest.peer.call("terminal.prompt", { id });
    await guest.peer.call("terminal.remove", { id });
    return menu;
  }
  let found = 0;
  const property = fc.asyncProperty(layout, edits, size, cuts, async (base, changes, dimensions, places) => {
    const parts = [...base];
    for (const [at, removed, added] of changes) parts.splice(at % (parts.length + 1), removed, ...added);
    const bytes = Buffer.from(parts.join(""));
    const [whole, cut] = [await menuAfter([bytes], dimensions), await menuAfter(cutAt(bytes, places), dimensions)];
    expect(cut).toEqual(whole);
    if (!whole) return;
    found++;
    expect(whole.options.length).toBeGreaterThan(1);
    expect([null, ...whole.options.keys()]).toContain(whole.selected);
    for (const option of whole.options) expect(option).toMatch(/^[^\x00-\x1f]+$/);
  });
  await fc.assert(property, { seed: 1, numRuns: scale(20, 1500) });
  expect(found).toBeGreaterThan(0);
});
