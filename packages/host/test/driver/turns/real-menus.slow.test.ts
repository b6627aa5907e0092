import { describe, expect, test } from "vitest";
import {
  answerRounds,
  everyPair,
  expectAnswers,
  lengthy,
  many,
  plain,
  spawnReal,
  startMenus,
  wordy,
} from "../../../../../test/support/menus.ts";
import { linesOf } from "../../../../../test/support/real-programs.ts";
import { systemProgram } from "../../../../../test/support/system.ts";

const vim = systemProgram("vim");
const git = systemProgram("git");
const shows = (handle, line) => expect.poll(() => linesOf(handle)).toContain(line);

describe.each(["inquirer", "rawlist", "clack", "ink", "bash", "enquirer", "prompts"])("%s", (library) => {
  test("picks among wrapped and described options, above and below the highlight", async () => {
    await answerRounds(library, wordy, [
      [0, 2],
      [2, 1],
      [1, 1],
    ]);
  });
});

test.each(["inquirer", "clack", "ink"])("follows an option while the list of %s scrolls", async (library) => {
  const handle = await startMenus(library, many, [0]);
  await expect.poll(() => handle.getPrompt()).not.toBeNull();
  const { options } = await handle.getPrompt();
  expect(await handle.answerPrompt(options.length - 1)).toBe(`Item ${options.length}`);
  await expectAnswers(handle, [options.length - 1]);
});

test.each([34, 72])("reads the labels that Ink squeezes against its pointer in %i columns", (cols) =>
  answerRounds("ink", lengthy, [[0, 2]], { cols }),
);

test("keeps the options above an Ink label that exactly fills its line", () =>
  answerRounds("ink", wordy, [[3, 0]], { cols: 72 }));

test("sends nothing more to an Ink menu that stays on screen once answered", async () => {
  const handle = await startMenus("ink", plain, [0], { env: { MENU_STAYS: "1" } });
  await expect.poll(() => handle.getPrompt()).not.toBeNull();
  expect(await handle.answerPrompt(2)).toBe("No");
  await shows(handle, "❯ No");
  expect(await handle.answerPrompt(0)).toBeNull();
  expect(await linesOf(handle)).toContain("❯ No");
});

test("answers a yes or no drawn on one line", () => answerRounds("confirm", [plain[0], plain[2]], everyPair([0, 1])));

test("types a number of two digits into a menu in columns", () => answerRounds("bash", many, [[0, 11]]));

test("reads a menu drawn without colour or Unicode", () =>
  answerRounds("inquirer", plain, [[1, 2]], { env: { TERM: "linux", NO_COLOR: "1", FORCE_COLOR: "0" } }));

test("passes over separators and a disabled option", async () => {
  const items = [plain[0], { separator: "" }, { ...plain[1], disabled: true }, { separator: "= Or =" }, plain[2]];
  const handle = await startMenus("inquirer", items, [0]);
  await expect.poll(async () => (await handle.getPrompt())?.options).toEqual(["Yes", "No"]);
  expect(await handle.answerPrompt(1)).toBe("No");
  await expectAnswers(handle, [4]);
});

test("answers a select loop that asks again without its list, over a half-typed number", async () => {
  const handle = await spawnReal("bash", ["-c", 'PS3="Choose: "; select x in tea milk; do echo "got $x"; done']);
  expect(await handle.answerPrompt(1)).toBe("milk");
  await shows(handle, "got milk");
  void handle.key("2");
  expect(await handle.answerPrompt(0)).toBe("tea");
  await shows(handle, "got tea");
});

test("finds no menu at a shell prompt drawn with ❯, after a list, a quotation or git", async () => {
  const shell = await spawnReal("bash", ["--norc"], { env: { PS1: "❯ ", HISTFILE: "" } });
  const lines = [String.raw`printf 'Choose:\n1) a\n2) b\n'`, String.raw`printf 'Which?\n> a\n  b\n'`];
  if (git) lines.push("git --no-pager help | head");
  for (const line of lines) {
    await shell.paste(line);
    await shell.key("enter");
    expect(await shell.answerPrompt(0)).toBeNull();
  }
});

test.skipIf(!vim)("finds no menu in vim, whatever the file looks like", async () => {
  const editor = await spawnReal(vim, ["--clean", "-n", "-c", "call setline(1, ['Which?', '> 1. Yes', '  2. No'])"]);
  await shows(editor, "  2. No");
  expect(await editor.answerPrompt(0)).toBeNull();
});

test("a question that takes one key gets no Enter, which would answer the next", async () => {
  const script = 'read -n1 -p "Delete? [y/N] " a; sleep 1.5; echo; read -p "Really? [Y/n] " b; echo "got $a$b."';
  const handle = await spawnReal("bash", ["-c", script]);
  await handle.waitFor({ prompt: true });
  await handle.answerPrompt("yes");
  await handle.waitFor({ text: "Really?" });
  await handle.answerPrompt("No");
  await handle.waitFor({ text: "got yn." });
});

test("a half-typed command is no menu", async () => {
  const shell = await spawnReal("bash", []);
  await shell.type("echo continue? [y/n]");
  expect(await shell.answerPrompt("Yes")).toBeNull();
});
