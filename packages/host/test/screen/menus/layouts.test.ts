import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, test } from "vitest";
import { appGrant, mockSpawn } from "../../../../../test/support/driving.ts";

const HIDE = "\x1b[?25l";
const SHOW = "\x1b[?25h";
const ALTERNATE = "\x1b[?1049h";
const cyan = (text) => `\x1b[36m${text}\x1b[39m`;
const faint = (text) => `\x1b[2m${text}\x1b[22m`;
const inverse = (text) => `\x1b[7m${text}\x1b[27m`;
const options = ["Yes", "Yes, and do not ask again", "No"];
const rule = "─".repeat(50);

const pointed = (at, pointer = "❯") =>
  options.map((text, index) => (index === at ? `${pointer} ${index + 1}. ${text}` : `  ${index + 1}. ${text}`));

const layouts = {
  "Claude Code in a box": (at) => [
    `╭${rule}╮`,
    ...["Bash command", "", "  rm -r build", "", "Proceed?", ...pointed(at)].map((line) => `│ ${line.padEnd(48)} │`),
    `╰${rule}╯`,
  ],
  "Claude Code under its transcript": (at) => [
    ...["❯ tidy up", "  and be quick", "", "● Plan:", "  1. Look", "  2. Remove", rule, " Proceed?"],
    ...pointed(at).map((line, index) => ` ${index === at ? cyan(line) : line}`),
    "",
    faint(" Esc to cancel · Tab to amend"),
  ],
  Codex: (at) => [
    `${ALTERNATE}\x1b[2J\x1b[H  Proceed?`,
    "",
    ...pointed(at, ">").flatMap((line) => [line, faint("     What this one means"), ""]),
    "  Press Enter to continue",
  ],
};
const [boxed] = Object.values(layouts);

/** A stand-in that redraws for each arrow, and records its input and what Enter confirmed. */
async function standIn(layout, { start = 0, move = (at, step) => at + step, staysAfterEnter = false } = {}) {
  const { handle, channel } = await mockSpawn();
  const seen = { input: "", confirmed: [] };
  let at = start;
  const draw = (lines = layout(at)) => channel.emit(`${HIDE}\x1b[2J\x1b[H${lines.join("\r\n")}`);
  channel.onInput((text) => {
    seen.input += text;
    if (text === "\r") {
      seen.confirmed.push(at);
      return staysAfterEnter || draw(["Done"]);
    }
    at = move(at, text.endsWith("B") ? 1 : -1);
    return draw();
  });
  await draw();
  return { handle, channel, seen, draw };
}

describe.each(Object.entries(layouts))("the layout of %s", (_, layout) => {
  test.each([
    [0, 2],
    [2, 1],
  ])("is answered from option %i to option %i", async (start, index) => {
    const { handle, seen } = await standIn(layout, { start });
    expect(await handle.getPrompt()).toEqual({ question: "Proceed?", options, selected: start });
    expect(seen.input).toBe("");
    expect(await handle.answerPrompt(index)).toBe(options[index]);
    expect(seen.confirmed).toEqual([index]);
  });
});

test("refuses an index that is not an option's, and sends nothing", async () => {
  const { handle, seen } = await standIn(boxed);
  for (const index of [3, -1, 0.5, "1"]) {
    await expect(handle.answerPrompt(index)).rejects.toMatchObject({ code: "invalid" });
  }
  expect(seen.input).toBe("");
});

test.each([
  ["skips the option", (at, step) => at + 2 * step, /skips/],
  ["does not move", (at) => at, /did not move/],
  ["disappears", () => -1, /went away/],
])("confirms nothing when the highlight %s", async (_, move, message) => {
  const { handle, seen } = await standIn(boxed, { move });
  await expect(handle.answerPrompt(1)).rejects.toMatchObject({
    code: "failed",
    message: expect.stringMatching(message),
  });
  expect(seen.confirmed).toEqual([]);
});

test("answers a menu that stays on screen once, and again when it is asked afresh", async () => {
  const { handle, seen, draw } = await standIn(boxed, { staysAfterEnter: true });
  expect(await handle.answerPrompt(1)).toBe(options[1]);
  expect(await handle.answerPrompt(0)).toBeNull();
  await draw(["And now:", ...boxed(1)]);
  expect(await handle.answerPrompt(1)).toBe(options[1]);
  expect(seen.confirmed).toEqual([1, 1]);
});

test("answers the very same menu when it comes back after other output", async () => {
  const { handle, seen, draw } = await standIn(boxed, { staysAfterEnter: true, move: (at) => at });
  await handle.answerPrompt(0);
  await draw(["Working"]);
  // A key waits for drawing to finish without looking for a menu, and this one brings the menu back.
  await handle.key("up");
  expect(await handle.answerPrompt(0)).toBe("Yes");
  expect(seen.confirmed).toEqual([0, 0]);
});

test("refuses a second answer while one is under way", async () => {
  const { handle, seen } = await standIn(boxed);
  const first = handle.answerPrompt(1);
  await expect(handle.answerPrompt(2)).rejects.toMatchObject({ code: "busy" });
  await first;
  expect(seen.confirmed).toEqual([1]);
});

test("finds no menu once the program has exited", async () => {
  const { handle, channel } = await standIn(boxed);
  channel.exit(0);
  await new Promise((resolve) => handle.onExit(resolve));
  expect(await handle.getPrompt()).toBeNull();
  expect(await handle.answerPrompt(0)).toBeNull();
});

const ordinary = {
  "a numbered list before a shell prompt": "Choose one:\n1) tea\n2) milk\n$ ",
  "a numbered list before a REPL's prompt": "Select:\n1. tea\n2. milk\n>>> ",
  "a numbered list before a password": "1. Fetch\n2. Install\nPassword: ",
  "a numbered list before a yes or no": "Will do:\n1. Fetch\n2. Install\nContinue? [y/N] ",
  "a numbered list in a pager": "Select:\n1. tea\n2. milk\n:",
  "a numbered list under a spinner": `${HIDE}Which first?\n  1. Fetch\n  2. Install\n⠋ Working`,
  "an answered select": "1) tea\n2) milk\n#? 2\n",
  "an answered Inquirer menu": `${HIDE}✔ Proceed? Yes\n`,
  "an answered Clack menu": `${HIDE}│\n◇  Proceed?\n│  Yes\n`,
  "a menu that its program has left": `${HIDE}Proceed?\n${cyan("❯ Yes")}\n  No\n${SHOW}`,
  "a menu far above later output": `${HIDE}Proceed?\n❯ Yes\n  No\n${"copied\n".repeat(8)}`,
  "a menu above a text box": `${HIDE}Proceed?\n❯ 1. Yes\n  2. No\n${rule}\n> ${inverse(" ")}`,
  "a ❯ shell prompt": `~/src\n${cyan("❯")} ls\n  a\n  b\n${cyan("❯")} `,
  "a command of two lines at a ❯ prompt": `~/src\n${cyan("❯")} echo a \\\n  b`,
  "a text box of two lines": `${HIDE}${rule}\n${cyan("❯")} first\n  second${inverse(" ")}\n${rule}`,
  "a sent message above a spinner": `${HIDE}Welcome\n> first\n  second\n\n⠋ Working`,
  "quoted text": `${HIDE}She wrote:\n> one\n> two\n`,
  "a package script's banner": `${HIDE}\n> app@1.0.0 build\n> tsc\n\n  compiling`,
  "a server's addresses": `${HIDE}ready\n  ➜  Local: here\n  ➜  Network: off\n`,
  "a failing test's code frame": `${HIDE}Error:\n  1 | a\n${cyan(">")} 2 | b\n  3 | c\n`,
  "a task list under way": `${HIDE}✔ Fetch\n${cyan("❯")} Build\n  ⠋ Compile\n◼ Test\n`,
  "git's branches": "  dev\n* main\n  old\n$ ",
  "a service's status": `${HIDE}● cron.service\n  Loaded: yes\n  Active: yes\n`,
  "tick boxes, where Enter would not choose": `${HIDE}? Which?\n${cyan("❯ ◯ tea")}\n  ◯ milk\n`,
};

test.concurrent.for(Object.entries(ordinary))("sends nothing to %s", async ([, screen], { expect, onTestFinished }) => {
  const mock = createMockHost();
  onTestFinished(() => mock.dispose());
  const handle = await createTerminalClient(mock.connect(appGrant).peer).terminal.spawn("prog");
  const input = [];
  mock.channels[0].onInput((text) => input.push(text));
  await mock.channels[0].emit(screen.replaceAll("\n", "\r\n"));
  expect(await handle.getPrompt()).toBeNull();
  expect(await handle.answerPrompt(0)).toBeNull();
  expect(input).toEqual([]);
});
