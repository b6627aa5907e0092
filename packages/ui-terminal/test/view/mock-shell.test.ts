// @vitest-environment happy-dom
import { createTerminalView } from "@pstdio/ui/dom";
import { expect, onTestFinished, test, vi } from "vitest";
import { mockShell } from "../../../host-mock/src/shell/shell.ts";
import { mockBridge, screenText } from "../support/mock.ts";

const [UP, DOWN, RIGHT, LEFT, HOME, END, DELETE] = ["A", "B", "C", "D", "H", "F", "3~"].map((key) => `\x1b[${key}`);
const paste = (text) => `\x1b[200~${text}\x1b[201~`;

/** The shell on a cleared screen. Its test is here because judging a line editor takes an emulator. */
async function start(cols = 50) {
  const { mock, bridge } = mockBridge();
  mock.program("shell", mockShell);
  const onExit = vi.fn();
  const element = document.body.appendChild(document.createElement("div"));
  const view = createTerminalView(element, { bridge, request: { cols, rows: 24 }, onSessionExit: onExit });
  onTestFinished(() => view.dispose());
  const { xterm } = view;
  const screen = () => screenText(xterm).replace(/ +$/gm, "");
  await expect.poll(screen).toMatch(/\$$/);
  xterm.input("\x0c");
  await expect.poll(screen).toBe("$");
  const cursor = () => [xterm.buffer.active.cursorX, xterm.buffer.active.cursorY];
  const shows = (...expected) => expect.poll(() => [screen(), cursor()]).toEqual(expected);
  const typeBytes = (text) => {
    for (const byte of new TextEncoder().encode(text))
      xterm._core.coreService.triggerBinaryEvent(String.fromCharCode(byte));
  };
  return { xterm, screen, shows, onExit, typeBytes, typeWhole: (text) => xterm.input(text) };
}

const edits = [
  ["runs a line", "echo a  b\r", "$ echo a  b\na b\n$", [2, 2]],
  ["takes CRLF as one Enter", "echo a\r\necho b\n", "$ echo a\na\n$ echo b\nb\n$", [2, 4]],
  ["inserts at the cursor", `ad${LEFT}${LEFT}${LEFT}${RIGHT}bc`, "$ abcd", [5, 0]],
  ["goes home and to the end", `b${HOME}a${END}c\x1bOH`, "$ abc", [2, 0]],
  ["deletes on both sides", `abcde${LEFT}${LEFT}${LEFT}\x7f${DELETE}\x04`, "$ ae", [3, 0]],
  ["keeps the prompt from backspace", "\x7f\x7fa", "$ a", [3, 0]],
  ["erases to the start", `abc${LEFT}\x15`, "$ c", [2, 0]],
  ["erases a word and to the end", `a bc de${LEFT}${LEFT}\x0b\x17`, "$ a", [4, 0]],
  ["drops a line on Ctrl-C", `echo a${HOME}\x03${UP}b`, "$ echo a^C\n$ b", [3, 1]],
  ["recalls history", `echo 1\recho 2\r\x0c${UP}${UP}${UP}${DOWN}`, "$ echo 2", [8, 0]],
  ["keeps the draft behind history", `echo 1\r\x0cx${UP}${DOWN}${DOWN}`, "$ x", [3, 0]],
  ["steps over wide characters", `日😀本${LEFT}\x7fa`, "$ 日a本", [5, 0]],
  ["deletes an accent with its letter", `ae\u0301e\u0301\x7f${LEFT}`, "$ ae\u0301", [3, 0]],
  ["ignores keys that it does not know", "a\x1b[15~\x1bOP\x00\x1bb", "$ ab", [4, 0]],
  ["runs nothing in a paste", paste("echo a\r\nb\x03\x04"), "$ echo a↵b", [10, 0]],
  ["runs a paste's lines on Enter", `${paste("echo a\recho b")}\r`, "$ echo a↵echo b\na\nb\n$", [2, 3]],
  ["edits a wrapped line", `${"x".repeat(49)}${HOME}a`, `$ a${"x".repeat(47)}\nxx`, [3, 0]],
  ["fills a row exactly", "x".repeat(48), `$ ${"x".repeat(48)}`, [0, 1]],
  ["deletes back across a wrap", `${"x".repeat(49)}\x7f\x7f`, `$ ${"x".repeat(47)}`, [49, 0]],
  ["wraps a wide character whole", `${"x".repeat(47)}日ab${LEFT}`, `$ ${"x".repeat(47)}\n日ab`, [3, 1]],
  ["names an unknown command", "toString\r", "$ toString\ntoString: command not found (try help)\n$", [2, 2]],
  ["clears the screen", "echo a\rclear\rb", "$ b", [3, 0]],
];

for (const way of ["typeWhole", "typeBytes"]) {
  test.each(edits)(`%s (${way})`, async (_name, input, screen, cursor) => {
    const shell = await start();
    shell[way](input);
    await shell.shows(screen, cursor);
  });
}

test("lists its commands, and shows colours and the latest size", async () => {
  const { xterm, screen } = await start();
  xterm.resize(70, 30);
  xterm.input("colors\rhelp\rsize\r");
  await expect.poll(screen).toMatch(/\nhelp .*\necho .*\nclear .*\ncolors .*\nsize .*\nexit .*\n\$ size\n70x30\n/);
  expect(xterm.buffer.active.getLine(1).getCell("black ".length).getFgColor()).toBe(1);
});

test("redraws the line at a new width", async () => {
  const { xterm, shows } = await start();
  xterm.input("x".repeat(60));
  await shows(`$ ${"x".repeat(48)}\n${"x".repeat(12)}`, [12, 1]);
  xterm.resize(80, 24);
  await shows(`$ ${"x".repeat(60)}`, [62, 0]);
});

test("rings the bell at a full line", async () => {
  const { xterm, screen } = await start(500);
  const rung = new Promise((resolve) => xterm.onBell(resolve));
  xterm.input("x".repeat(5000));
  await rung;
  await expect.poll(() => screen().match(/x/g)?.length).toBe(4096);
});

test.each([
  ["\x04", 0],
  ["exit\r", 0],
  ["exit 3\rexit 4\r", 3],
  ["exit 256\rexit x\rexit 5\r", 5],
])("%j exits with %i", async (input, code) => {
  const { xterm, onExit } = await start();
  xterm.input(input);
  await expect.poll(() => onExit.mock.calls).toEqual([[{ code, signal: null }]]);
});
