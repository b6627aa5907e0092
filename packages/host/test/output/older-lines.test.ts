import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { mockSpawn } from "../../../../test/support/driving.ts";

const numbered = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => `${from + at}\r\n`).join("");

/** A session of 24 rows that has printed `output`. The host's screen has its last 1,023 lines. */
async function printed(output, hostOptions) {
  const all = await mockSpawn({ cols: 80, rows: 24 }, hostOptions);
  all.handle.onData(() => {});
  await all.channel.emit(`${output}end`);
  await all.handle.waitFor({ text: "end" });
  return all;
}

function topOf(terminal, id) {
  return new Promise((top, error) => {
    const view = terminal.viewSession(id, { reset() {}, write() {}, resize() {}, exit() {}, error, top });
    onTestFinished(view.dispose);
  });
}

test("a watcher gets as many lines as it asks for, even after more output and a resize", async () => {
  const { mock, handle, channel } = await printed(numbered(1, 30_000));
  const watcher = createTerminalClient(mock.connect({ appId: "app", capabilities: ["terminal.watch"] }).peer);
  const { readOlder } = await topOf(watcher.terminal, handle.id);
  await channel.emit(numbered(1, 500));
  await handle.resize(40, 10);
  expect(await readOlder(77)).toEqual({ text: numbered(28_901, 28_977), cols: 80, isWhole: false, continues: false });
  await expect(readOlder(0)).rejects.toMatchObject({ code: "invalid" });
});

test("older lines hold no bell, copy, notification or query, and the program gets no second answer", async () => {
  const noisy = "\x07\x1b]52;c;aGk=\x07\x1b]9;hi\x07\x1b]777;notify;a;b\x07\x1b[6n";
  const { terminal, handle, channel } = await printed(noisy + numbered(1, 1100));
  const { readOlder } = await topOf(terminal, handle.id);
  expect(await readOlder(500)).toMatchObject({ text: numbered(1, 77), isWhole: true });
  expect(channel.input).toBe("\x1b[1;1R");
});

test("a full-screen program's output is not taken for lines, and lines that a program erased stay erased", async () => {
  const fullScreen = `\x1b[?1049h${"frame of a program\r\n".repeat(6000)}\x1b[?1049l`;
  const output = `erased\r\n\x1b[H\x1b[2J\x1b[3J${numbered(1, 50)}${fullScreen}${numbered(51, 1100)}`;
  const { terminal, handle } = await printed(output);
  const { readOlder } = await topOf(terminal, handle.id);
  expect(await readOlder(100)).toMatchObject({ text: numbered(1, 77), isWhole: true });
});

test("a history that has lost its start gives whole lines, and says that more are missing", async () => {
  const { terminal, handle } = await printed(numbered(1, 30_000), { limits: { historyBytes: 64 * 1024 } });
  const { text, isWhole } = await (await topOf(terminal, handle.id)).readOlder(50_000);
  expect([text, isWhole]).toEqual([numbered(Number.parseInt(text, 10), 28_977), false]);
});
