import { describe, expect, test } from "vitest";
import { mockSpawn } from "../../../../../test/support/driving.ts";
import { expectAnswers, plain, startMenus } from "../../../../../test/support/menus.ts";

const dialog = "\x1b[?25l\x1b[H\x1b[2JRun rm -rf build?\r\n❯ 1. Yes\r\n  2. No\r\n";
const question = "Run rm -rf build?";
const prompt = { question, options: ["Yes", "No"], selected: 0, text: question };

async function showing(picture) {
  const all = await mockSpawn();
  await all.channel.emit(picture);
  return all;
}

test.for(["inquirer", "clack", "ink", "enquirer", "prompts"])(
  "submit does not answer the menu of %s",
  async (library) => {
    const handle = await startMenus(library, plain, [0]);
    await handle.waitFor({ prompt: true });
    await expect(handle.submit("No, do not run that")).rejects.toMatchObject({ code: "busy", reason: "menu" });
    await handle.answerPrompt(2);
    await expectAnswers(handle, [2]);
  },
);

describe("at a dialog", () => {
  test("nothing is sent, and the error has the menu", async () => {
    const { handle, channel } = await showing(dialog);
    await expect(handle.submit("No")).rejects.toMatchObject({ code: "busy", reason: "menu", data: prompt });
    expect(channel.input).toBe("");
  });

  test.for([
    ["", {}],
    ["2", {}],
    ["🫠", {}],
    ["No", { force: true }],
  ])("%j with %j is sent", async ([text, options]) => {
    const { handle, channel } = await showing(dialog);
    await handle.submit(text, options);
    expect(channel.input).toBe(`${text}\r`);
  });
});

test.for(["go on", "y"])("Enter is withheld from a dialog that appears after %j", async (text) => {
  const { handle, channel } = await showing("> ");
  channel.onInput(() => channel.emit(dialog));
  await expect(handle.submit(text)).rejects.toMatchObject({
    reason: "menu",
    message: expect.stringContaining("withheld"),
  });
  expect(channel.input).toBe(text);
});

test.for([
  ["completions under a text box", "\x1b[?25l> /m\x1b[7m \x1b[0m\r\n\x1b[36m❯ /model\x1b[0m\r\n  /memory\r\n"],
  ["a list that is filtered by typing", "? Fruit: \x1b7\r\n\x1b[36m❯ plum\x1b[0m\r\n  fig\x1b8"],
  ["a numbered list that reads a line", "Which?\r\n1. Plum\r\n2. Fig\r\nEnter a number: "],
  ["a yes or no", "Go on? [y/N] "],
])("%s takes submit", async ([, picture]) => {
  const { handle, channel } = await showing(picture);
  await handle.submit("fig");
  expect(channel.input).toBe("fig\r");
});

test("a turn that ends at a menu has it in its result", async () => {
  const { handle, channel } = await showing("> ");
  expect(await handle.submit("look")).not.toHaveProperty("prompt");
  channel.onInput((text) => text === "\r" && channel.emit(dialog));
  expect((await handle.submit("clean up")).prompt).toEqual(prompt);
});
