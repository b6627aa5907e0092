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
    at = move(at, /[BC]$/.test(text) ? 1 : -1);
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
    expect(await handle.getPrompt()).toEqual({
      question: "Proceed?",
      options,
      selected: start,
      text: expect.stringMatching(/Proceed\?$/),
    });
    expect(seen.input).toBe("");
    expect(await handle.answerPrompt(index)).toBe(options[index]);
    expect(seen.confirmed).toEqual([index]);
  });
});

const lit = (at, style) => options.map((text, index) => (index === at ? style(text) : text));

describe.each([
  [
    "a row of buttons",
    (at) => ["Proceed?", "", lit(at, inverse).join("   ").replace(", and do not ask again", ", always")],
  ],
  [
    "buttons in brackets",
    (at) => [
      "Proceed?",
      ["Yes", "Yes, always", "No"]
        .map((text, index) => (index === at ? inverse(`< ${text} >`) : `< ${text} >`))
        .join("  "),
    ],
  ],
  ["a list with an inverse row", (at) => ["Proceed?", ...lit(at, inverse)]],
  ["a list with a coloured row", (at) => ["Proceed?", ...lit(at, cyan)]],
])("%s", (_, layout) => {
  test.each([
    [0, 2],
    [2, 0],
  ])("is answered from option %i to option %i", async (start, index) => {
    const { handle, seen } = await standIn(layout, { start });
    expect(await handle.getPrompt()).toMatchObject({ question: "Proceed?", selected: start });
    await expect(handle.submit("No, do not")).rejects.toMatchObject({ reason: "menu" });
    expect(await handle.answerPrompt(index)).toBe(options[index]);
    expect(seen.confirmed).toEqual([index]);
  });
});

test.each([
  ["Continue? [y/N] ", 1, "y"],
  ["Continue? [Y/n] ", 0, "y"],
  ["Continue? (yes/no/[fingerprint])? ", null, "yes"],
])("%j is a menu of two", async (line, selected, typed) => {
  const { handle, channel } = await mockSpawn();
  await channel.emit(`Will do:\r\n1. Fetch\r\n2. Install\r\n${line}`);
  channel.onInput((text) => channel.emit(text.replace("\r", "\r\n")));
  expect(await handle.getPrompt()).toMatchObject({ question: "Continue?", options: ["Yes", "No"], selected });
  expect(await handle.answerPrompt("Yes")).toBe("Yes");
  expect(channel.input).toBe(`${typed}\r`);
});

test("a prompt has the whole dialog, and its question is a whole sentence", async () => {
  expect((await (await standIn(boxed)).handle.getPrompt()).text).toBe("Bash command\n\n  rm -r build\n\nProceed?");
  const wrapped = ["Is this a project that you made yourself, or one", "that you trust?"];
  const { handle } = await standIn((at) => [...wrapped, "", ...pointed(at)]);
  expect((await handle.getPrompt()).question).toBe(wrapped.join(" "));
});

test.each([
  ["Yes", 0],
  ["not ask", 1],
  [/^no$/i, 2],
])("the choice %s fits one option", async (choice, index) => {
  const { handle, seen } = await standIn(boxed);
  expect(await handle.answerPrompt(choice)).toBe(options[index]);
  expect(seen.confirmed).toEqual([index]);
});

test("refuses a choice that is not exactly one option, and sends nothing", async () => {
  const { handle, seen } = await standIn(boxed);
  for (const choice of [3, -1, 0.5, "1", "", null]) {
    await expect(handle.answerPrompt(choice)).rejects.toMatchObject({ code: "invalid" });
  }
  await expect(handle.answerPrompt(/yes/i)).rejects.toThrow('/yes/i must fit exactly one option, and fits 2 of ["Yes"');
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
  "an answered yes or no": "Continue? [y/N] y\n",
  "usage text that shows a yes or no": "Usage: ask [y/N]\n$ ",
  "a table with a heading in inverse": `${HIDE}Processes:\n${inverse("PID  NAME")}\n1    init\n2    sshd`,
  "a bar of tabs": `${HIDE}Files\n${inverse(" Tree ")}  List   Details`,
  "a listing with one coloured name": `${HIDE}src:\nmain.c\n${cyan("lib")}\nutil.c`,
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
  "a list of tasks with boxes": `${HIDE}Tasks\n☒ Fetch\n${cyan("☐ Build")}\n☐ Test\n`,
  "steps that are ticked off": `${HIDE}Steps:\n✔ Fetch\n✔ ${cyan("Build")}\n✔ Test\n`,
  "a warning with a second line": `${HIDE}Building\n${cyan("! Two files are old")}\n  See the log\n`,
  "bullets under a question": `${HIDE}What is new?\n- Faster\n  by far\n- Smaller\n`,
  "a bullet with details under a heading": `${HIDE}Changes:\n* Faster\n  by far\n`,
  "results with details": `${HIDE}Did it work?\n+ one\n  in 3 s\n${cyan("~")} two\n! three\n  in 4 s\n`,
  "a Clack field with no cursor": `${HIDE}Pick a name:\n${cyan("◆")}  Name\n│  Ann\n└\n`,
  "a count with a slash": `${HIDE}? Copying › ${cyan("3")} / 10`,
  "an answered toggle": `${HIDE}Ready?\n✔ Wipe it? … ${cyan("No")} / Yes`,
  "a question for a date": "Date (d/m/y): ",
  "a question for a speed": "Speed [m/s]: ",
  "a question for a name": "bot: what is your name? ",
  "numbered instructions before a label": "1. Open the page.\n2. Copy the code.\nCode: ",
  "numbered rows before a client's prompt": "1. tea\n2. milk\nsqlite> ",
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
