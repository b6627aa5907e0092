import { describe, expect, test } from "vitest";
import { mockSpawn } from "../../../../../test/support/driving.ts";

const [HIDE, ALTERNATE] = ["\x1b[?25l", "\x1b[?1049h\x1b[H"];
const BLIND = { device: { observable: false } };
const noViewer = { reset() {}, write() {}, resize() {}, exit() {}, error() {} };

async function showing(picture, hostOptions, context) {
  const all = await mockSpawn({}, hostOptions, context);
  await all.channel.emit(picture.replaceAll("\n", "\r\n"));
  return all;
}
const echoing = (channel) =>
  channel.onInput((text) => channel.emit({ "\r": "\r\nok\r\n> ", "\x7f": "\b \b" }[text] ?? text));

describe.for([
  ["with the kernel's evidence", undefined],
  ["without", BLIND],
])("%s", { concurrent: true }, ([, hostOptions]) => {
  test.for([
    ["a dashboard", `${HIDE}${ALTERNATE}load 0.5\ntasks 12`],
    ["a spinner's last frame", `${HIDE}⠋ Working`],
    ["a pager's colon", "one\ntwo\n:"],
    ["a pager's end", `${ALTERNATE}one\n\x1b[7m(END)\x1b[m`],
    ["a pager's file name", "one\ntwo\n\x1b[7mnotes.txt\x1b[m"],
    ["more", "one\n--More--(12%)"],
    ["an editor's empty line", `${ALTERNATE}\n~\n~\x1b[H`],
    ["an editor's line that looks like a prompt", `${ALTERNATE}$ make\n~\x1b[1;3H`],
  ])("nothing is sent to %s", async ([, picture], context) => {
    const { handle, channel } = await showing(picture, hostOptions, context);
    await context.expect(handle.submit("some text")).rejects.toMatchObject({
      code: "busy",
      reason: "no-text-input",
      message: expect.stringMatching(/Use key or type.*The screen shows:\n/s),
      data: { rows: 24 },
    });
    context.expect(channel.input).toBe("");
  });

  test.for([
    ["a silent device", ""],
    ["a device's banner", "Router 1.0\n"],
    ["a request that ends in dots", "Type your lines...\n"],
    ["a label that does not echo", "Token: "],
    ["a password prompt with no caret", `${HIDE}? Enter your password`],
    ["a field on the alternate screen", `${ALTERNATE}│ Name: `],
    ["a pager's search", `${ALTERNATE}one\n/ > `],
  ])("%s takes the text", async ([, picture], context) => {
    const { handle, channel } = await showing(picture, hostOptions, context);
    void handle.submit("some text").catch(() => {});
    await context.expect.poll(() => channel.input).toBe("some text\r");
  });

  test.for([
    ["a mask", (text) => "*".repeat(text.length)],
    ["a placeholder", (text) => (text.length > 1 ? "[Pasted text #1]" : text)],
    ["its end, in a narrow field", (text) => text.slice(-10)],
  ])("Enter follows text that is shown as %s", async ([, echo], context) => {
    const { handle, channel } = await showing("Name: ", hostOptions, context);
    channel.onInput((text) => channel.emit(text === "\r" ? "\r\n> " : echo(text)));
    await handle.submit("a rather long answer");
    context.expect(channel.input).toBe("a rather long answer\r");
  });

  test("Enter is withheld if the letters did something else", async (context) => {
    const { handle, channel } = await showing("Command? ", hostOptions, context);
    channel.onInput((text) => channel.emit(text === "d" ? text : "\r\nDeleted 3 files.\r\nSure? "));
    await context.expect(handle.submit("deploy")).rejects.toThrow(/typed but Enter was withheld/);
    context.expect(channel.input).toBe("deploy");
  });
});

test.for([
  ["", {}],
  ["q", {}],
  ["some text", { force: true }],
])("%j with %j goes to a pager", async ([text, options]) => {
  const { handle, channel } = await showing("one\n:");
  await handle.submit(text, options);
  expect(channel.input).toBe(`${text}\r`);
});

test("a submit waits for a program that is not reading, and at its timeout has sent nothing", async () => {
  const { handle, channel, mock } = await showing("Connecting\n", { clock: "manual" });
  channel.setBusy(true);
  const outcome = handle.submit("hunter2", { timeoutMs: 60_000 }).catch((error) => error);
  for (const ms of [30_000, 30_000, 30_000]) await handle.isWaitingForInput().then(() => mock.advance(ms));
  expect([(await outcome).code, channel.input]).toEqual(["timeout", ""]);
  expect((await outcome).message).toContain("The text was not entered");
});

describe("a person's line", () => {
  async function typedByPerson(...keys) {
    const all = await showing("> ");
    echoing(all.channel);
    const view = all.handle.view(noViewer);
    for (const each of keys) await view.write(each);
    return { ...all, before: all.channel.input };
  }

  test.for([[["rm -f "]], [["a", "b", "\x7f"]], [["cat x > "]], [["\x1b[200~one\x1b[201~"]]])(
    "%j is never joined",
    async ([keys]) => {
      const { handle, channel, before } = await typedByPerson(...keys);
      for (const text of ["cat notes", "x", ""])
        await expect(handle.submit(text)).rejects.toMatchObject({ code: "busy", reason: "line-in-use" });
      expect(channel.input).toBe(before);
    },
  );

  test.for([
    ["has a suggestion after it", "> ", "Math.ab", "Math.ab\x1b[2ms\x1b[m\b"],
    ["is short, with a prompt on its right", "> ", "rm", "rm\x1b7\x1b[70G12:00\x1b8"],
    ["was recalled at a prompt of another shape", "(gdb) ", "\x1b[A", "print 1"],
    ["was recalled, with the cursor moved to its start", "(Pdb) ", "\x1b[A\x01", "p x\b\b\b"],
  ])("is not joined when it %s", async ([, prompt, keys, echo]) => {
    const { handle, channel } = await showing(prompt);
    await handle.view(noViewer).write(keys);
    await channel.emit(echo);
    await expect(handle.submit("3+4")).rejects.toMatchObject({ reason: "line-in-use" });
    expect(channel.input).toBe(keys);
  });

  test("is not joined after the calling code has added to it", async () => {
    const { handle } = await typedByPerson("rm -f ");
    await handle.type("cat ");
    await expect(handle.submit("notes")).rejects.toMatchObject({ reason: "line-in-use" });
  });

  test.for([[["ls", "\r"]], [["\x1b[I", "\x1b[<0;1;1M"]]])("is free after %j", async ([keys]) => {
    const { handle, channel } = await typedByPerson(...keys);
    await channel.emit("\r\n> ");
    expect((await handle.submit("go")).text).toBe("ok");
  });

  test("is free once the key that left a pager has gone with it, and after the caller's Ctrl-C", async () => {
    const { handle, channel } = await typedByPerson("q");
    await channel.emit("\r\nsqlite> ");
    await handle.submit("go");
    await handle.view(noViewer).write("half");
    await handle.key("ctrl+c");
    await channel.emit("\r\n> ");
    expect((await handle.submit("go")).text).toBe("ok");
  });

  test("is not what the calling code has typed", async () => {
    const { handle, channel } = await typedByPerson();
    await handle.type("one ");
    await handle.write("two ");
    await handle.submit("three");
    expect(channel.input).toBe("one two three\r");
  });
});

test.for([
  ["[Delete all]  [Delete]", "Delete"],
  ["Save\r\nSave as", /Save/],
  ["OK OK", "OK"],
])("a click at %j on %s is refused as ambiguous", async ([picture, target]) => {
  const { handle, channel } = await showing(`\x1b[?1000h${picture}`);
  await expect(handle.click(target)).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("ambiguous"),
  });
  expect(channel.input).toBe("");
});

describe("a turn's text has neither the echo nor the next prompt", { concurrent: true }, () => {
  const WIDE = "abcdefghi0".repeat(7) + "jklmnopqr1".repeat(7);
  const asTyped = (text) => text;
  const wrapped = (mark) => (text) => text.replace(/^.{70}/, `$&${mark}\r\n`);

  test.for([
    ["a backslash at each wrap", ">>> ", WIDE, wrapped("\\"), ">>> "],
    ["an arrow at each wrap", "> ", WIDE, wrapped("↩"), "> "],
    ["a line that scrolls sideways", "$ ", WIDE, (text) => `${text.slice(-50)}      <`, "$ "],
    ["a masked line", "key> ", "answer", () => "******", "key> "],
    ["a prompt with a counter", "9 ?- ", "true.", asTyped, "10 ?- "],
    ["a prompt in brackets", "(%i1) ", "1+1;", asTyped, "(%i2) "],
    ["a prompt that is one sign", "? ", "1+1", asTyped, "? "],
    ["a status line below", "\n\n[F2] 1/1\x1b[H>>> ", "1+1", asTyped, "\x1b[J>>> \x1b7\r\n\r\n[F2] 2/2\x1b8"],
    ["a second prompt", "> ", "if true", asTyped, ">> "],
  ])("with %s", async ([, prompt, input, echo, next], context) => {
    const { handle, channel } = await showing(prompt, undefined, context);
    channel.onInput((text) => channel.emit(text === "\r" ? `\r\nthe answer\r\n${next}` : echo(text)));
    context.expect((await handle.submit(input)).text).toBe("the answer");
  });
});
