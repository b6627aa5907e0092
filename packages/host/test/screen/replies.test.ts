import { describe, expect, test } from "vitest";
import { instantEmulator } from "../../../../test/support/instant-emulator.ts";

const [WORKING, DONE] = ["working", "done"].map((state) => `\x1b]7501;state=${state}\x1b\\`);
const RULE = "─".repeat(80);
const numbered = (count) => Array.from({ length: count }, (_, at) => `  Line ${at} of the reply`);

function screenOf(opening) {
  const emulator = instantEmulator(80, 24);
  const episodes = [];
  const write = (text) => episodes.push(...emulator.write(Buffer.from(text)).episodes);
  write(opening);
  return { emulator, episodes, write };
}

/** An agent on the alternate screen, with a title, the end of its conversation, and an input box. */
function chat({ reports = true } = {}) {
  const frame = (lines, status = "") => {
    const pane = lines.slice(-19).concat(Array(19).fill("")).slice(0, 19);
    const rows = ["Chat", ...pane, status, RULE, "> ", RULE];
    return `\x1b[?2026h${rows.map((row, y) => `\x1b[${y + 1}H${row}\x1b[K`).join("")}\x1b[23;3H\x1b[?2026l`;
  };
  const screen = screenOf(`\x1b[?1049h${frame([])}`);
  screen.emulator.beginTurn({ input: "the task", kind: "submit" });
  screen.emulator.noteInput("enter");
  screen.write(reports ? WORKING : "");
  const show = (lines, status) => screen.write(frame(["> the task", ...lines], status));
  show([]);
  return { ...screen, show };
}

describe("a reply on the alternate screen", () => {
  test.for([1, 3, 11])("is whole when it scrolls by %i lines a frame", (step) => {
    for (const reports of [true, false]) {
      const { emulator, show, episodes } = chat({ reports });
      for (let count = 0; count < 80; count += step) show(numbered(count), `Thinking ${count}`);
      show(numbered(80));
      expect([emulator.readTurn(true), episodes]).toMatchObject([
        { text: numbered(80).join("\n"), truncated: false },
        [],
      ]);
    }
  });

  test("has each line once, although the pane scrolls back and forth", () => {
    const { emulator, show } = chat();
    for (const count of [15, 25, 35, 28, 20, 30, 40]) show(numbered(count));
    expect(emulator.readTurn(true)).toMatchObject({ text: numbered(40).join("\n"), truncated: false });
  });

  test("keeps its first lines when it pushes a later one down", () => {
    const { emulator, show } = chat();
    for (const count of [1, 3, 4]) show([...numbered(count), "  Model: small"]);
    expect(emulator.readTurn(true)).toMatchObject({
      text: [...numbered(4), "  Model: small"].join("\n"),
      truncated: false,
    });
  });

  test.for([
    ["jumps by more than a screen", [numbered(5), numbered(80)]],
    ["repeats one line", [10, 20, 30].map((count) => Array(count).fill("  The same"))],
  ])("is truncated when it %s", ([, frames]) => {
    const { emulator, show } = chat();
    for (const lines of frames) show(lines);
    expect(emulator.readTurn(true).truncated).toBe(true);
  });
});

describe("a loop", () => {
  const paragraph = ["  I should look at the file again,", "  since the test", "  still fails", "  in the same way."];

  test.for([true, false])("on the alternate screen is reported once, with status reports %s", (reports) => {
    for (const round of [paragraph, paragraph.slice(0, 1)]) {
      const { show, episodes } = chat({ reports });
      for (let count = 0; count < 300; count++)
        show(Array(100).fill(round).flat().slice(0, count), `Thinking ${count}`);
      expect(episodes).toMatchObject([{ kind: "repeated-line", pattern: expect.stringContaining("I should look") }]);
    }
  });

  test("that fills the pane for only a moment is not one", () => {
    const { show, episodes } = chat();
    const same = Array(25).fill("  warning: unused variable");
    for (let count = 0; count < 60; count++) show([...same, ...numbered(35)].slice(0, count));
    expect(episodes).toEqual([]);
  });

  test("in a file that a person scrolls through is not one", () => {
    const { emulator, show, episodes } = chat({ reports: false });
    emulator.noteInput("key");
    for (let count = 0; count < 300; count++) show(Array(100).fill(paragraph).flat().slice(0, count));
    expect(episodes).toEqual([]);
  });

  test.for([
    ["the ", 1000, ""],
    ["!", 20_000, ""],
    ["?!", 10_000, ""],
    ["a", 20_000, WORKING],
    ["0", 20_000, WORKING],
    ["and so on and so forth, without any end at all in sight, ", 100, WORKING],
  ])("of %j, wrapped and indented, is one", ([round, count, status]) => {
    const rows = round.repeat(count).match(/.{1,77}(?: |$)|.{78}/g);
    const { episodes, write } = screenOf(status);
    write(`${rows.map((row) => `  ${row}\r\n`).join("")}${status && DONE}`);
    expect(episodes).toHaveLength(1);
  });
});
