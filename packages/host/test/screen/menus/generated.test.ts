import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { expect, test } from "vitest";
import { appGrant } from "../../../../../test/support/driving.ts";

/** Breaks a label between words, as a layout library does. */
function wrap(label, width) {
  const rows = [];
  for (const word of label.split(" ")) {
    if (rows.length > 0 && rows.at(-1).length + 1 + word.length <= width) rows.push(`${rows.pop()} ${word}`);
    else rows.push(word);
  }
  return rows;
}

/** A program whose menu goes round, and wraps long options into the column of the others. */
async function program(onTestFinished, menu) {
  const { question = "Go on?", options, pointer = "❯", style = "", cols = 40, start = 0, before = "" } = menu;
  const mock = createMockHost();
  onTestFinished(() => mock.dispose());
  const handle = await createTerminalClient(mock.connect(appGrant).peer).terminal.spawn("prog", { cols, rows: 24 });
  const [channel] = mock.channels;
  const confirmed = [];
  let at = start;
  const indent = " ".repeat(pointer.length + 1);
  const rowsOf = (label, index) =>
    wrap(label, cols - indent.length).map((row, y) =>
      index === at ? `\x1b[${style}m${y === 0 ? `${pointer} ` : indent}${row}\x1b[m` : indent + row,
    );
  const draw = () =>
    channel.emit(
      `${menu.showsCursor ? "" : "\x1b[?25l"}\x1b[H\x1b[J${before}${[question, ...options.flatMap(rowsOf)].join("\r\n")}\r\n`,
    );
  channel.onInput((key) => {
    if (key === "\r") confirmed.push(at);
    else at = (at + (key.endsWith("B") ? 1 : options.length - 1)) % options.length;
    return key === "\r" && !menu.asksAgain ? channel.emit("\x1b[H\x1b[JDone") : draw();
  });
  await draw();
  return { handle, channel, confirmed };
}

const short = ["Yes", "No", "Later"];

test.concurrent.for(["▷", "*", "-->", "◆", "👉", "•", "⇢"])("%s is a pointer", async (pointer, { onTestFinished }) => {
  const { handle, confirmed } = await program(onTestFinished, { options: short, pointer });
  await expect(handle.submit("hello there")).rejects.toMatchObject({ reason: "menu" });
  expect([await handle.answerPrompt("Later"), confirmed]).toEqual(["Later", [2]]);
});

const wrapping = {
  "a capital": ["Keep", "Send the whole report to Sales and to Legal in Oslo", "Stop"],
  "a full line before a small letter": ["keep", "send the whole report to sales and hr", "stop"],
  "the last option": ["Keep", "Stop", "Send the whole report to Sales and to Legal in Oslo"],
};

test.concurrent.for(Object.entries(wrapping))(
  "moving the highlight shows where options begin, with %s",
  async ([, options], { onTestFinished }) => {
    for (const choice of [2, 1, options[2], options[1]]) {
      const { handle, confirmed } = await program(onTestFinished, { options });
      const index = options.includes(choice) ? options.indexOf(choice) : choice;
      expect([await handle.answerPrompt(choice), confirmed]).toEqual([options[index], [index]]);
    }
  },
);

test.concurrent.for([0, 1])("the same menu drawn again is a new question", async (index, { onTestFinished }) => {
  const { handle, confirmed } = await program(onTestFinished, { options: short, asksAgain: true });
  await handle.answerPrompt(index);
  expect(await handle.getPrompt()).toMatchObject({ options: short });
  await handle.answerPrompt(index);
  expect(confirmed).toEqual([index, index]);
});

test("text is not typed at a list with a visible cursor", async ({ onTestFinished }) => {
  const { handle, channel } = await program(onTestFinished, { options: short, showsCursor: true });
  await expect(handle.submit("hello there")).rejects.toMatchObject({ reason: "menu" });
  expect(channel.input).toBe("");
});

test.concurrent.for([
  ["a command that is taller than the screen", "echo more\r\n".repeat(30), true],
  ["a line that is longer than the screen", `${"echo more; ".repeat(100)}\r\n`, true],
  ["a short command", "echo more\r\n", undefined],
  ["a border below old output", `${"old\r\n".repeat(30)}${"─".repeat(30)}\r\necho more\r\n`, undefined],
])("after %s, truncated says whether the text is cut", async ([, before, truncated], { onTestFinished }) => {
  const { handle } = await program(onTestFinished, { options: short, before });
  expect((await handle.getPrompt()).truncated).toBe(truncated);
});

test("a list of choices is refused at a menu with no tick boxes", async ({ onTestFinished }) => {
  const { handle, channel } = await program(onTestFinished, { options: short });
  await expect(handle.answerPrompt(["Yes"])).rejects.toMatchObject({ code: "invalid" });
  expect(channel.input).toBe("");
});

const words = [
  "keep Send every file to the Oslo folder and stop",
  "Datei behalten alle Änderungen für später Sichern",
  "Удалить все файлы из Папки и выйти",
].map((text) => text.split(" "));
const menus = fc
  .constantFrom(...words)
  .chain((language) =>
    fc.record({
      question: fc.constantFrom("Go on?", "? Aktion", "Что делать?", "続けますか？"),
      options: fc.uniqueArray(
        fc.array(fc.constantFrom(...language), { minLength: 1, maxLength: 9 }).map((label) => label.join(" ")),
        { minLength: 2, maxLength: 4, selector: (label) => label.toLowerCase() },
      ),
      pointer: fc.constantFrom("❯", ">", "▷", "*", "=>", "●", "+", "→", "#", "♦"),
      style: fc.constantFrom("", "36", "1", "7", "4;35", "44"),
      cols: fc.integer({ min: 28, max: 70 }),
      from: fc.nat(),
      to: fc.nat(),
      byText: fc.boolean(),
    }),
  )
  .map((menu) => ({ ...menu, start: menu.from % menu.options.length, index: menu.to % menu.options.length }));

test("a generated menu gets the option that was asked for, or nothing", async ({ onTestFinished }) => {
  const samples = fc.sample(menus, { seed: 26, numRuns: Number(process.env.MENU_RUNS ?? 60) });
  const outcomes = await Promise.all(
    samples.map(async (menu) => {
      const { handle, confirmed } = await program(onTestFinished, menu);
      const { options, index, byText } = menu;
      const answer = await handle.answerPrompt(byText ? options[index] : index).catch(() => null);
      const expected = answer === null ? [null, []] : [options[index], [index]];
      expect([answer, confirmed], JSON.stringify(menu)).toEqual(expected);
      return answer;
    }),
  );
  // Refusing everything would keep the promise too.
  expect(outcomes.filter((answer) => answer === null).length).toBeLessThan(samples.length / 10);
});
