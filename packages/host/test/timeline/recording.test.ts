import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";
import { entriesOf, keyboardOn, storyOf } from "../../../../test/support/timeline.ts";

const clientOf = (mock, appId, ...capabilities) =>
  createTerminalClient(mock.connect({ appId, capabilities }).peer).terminal;

test("a timeline names an operator by its own app, is hidden from other apps, and goes with its session", async () => {
  const { mock, terminal } = mockTerminal({ shell: true, approver: () => "once" });
  const shell = await terminal.spawnShell();
  await shell.submit("echo one");
  const keyboard = keyboardOn(clientOf(mock, "desk", "operator"), shell.id);
  for (const key of "echo two\r") await keyboard.write(key);
  await shell.waitFor({ text: /^two$/m });
  await keyboard.resize(100, 30);
  await keyboard.resize(100, 30);
  await shell.kill();

  expect(await storyOf(shell)).toEqual([
    expect.stringMatching(/^approval app: \S*sh/),
    "submit app: echo one (0)",
    "command desk*: echo two (0)",
    "resize desk*: 100x30",
    "signal app: SIGHUP",
  ]);
  const [, run, typed] = await entriesOf(shell);
  expect([run.by.operator, typed.by.operator]).toEqual([undefined, true]);
  expect((await shell.read({ since: run.seq })).text).toContain("one");
  expect(run.seq < typed.seq).toBe(true);
  const { peer } = mock.connect({ appId: "other", capabilities: ["terminal"] });
  expect(await peer.call("terminal.timeline", { id: shell.id })).toBe(null);
  await terminal.killSession(shell.id);
  await expect(shell.timeline()).rejects.toMatchObject({ reason: "unknown-session" });
});

test("the mock's shell gives each command its exit code, and an empty or abandoned line none", async () => {
  const { terminal } = mockTerminal({ shell: true, approver: () => "once" });
  const shell = await terminal.spawnShell();
  expect(await shell.run("echo one")).toMatchObject({ output: "one", exitCode: 0 });
  for (const keys of ["nope\r", "\r", "half\x03"]) {
    await shell.waitFor({ input: true });
    await shell.write(keys);
  }
  await expect
    .poll(async () => (await storyOf(shell)).slice(1))
    .toEqual(["run app: echo one (0)", "command app: nope (127)", "input app", "input app"]);
});

test.for([
  ["hidden", "", ""],
  ["masked", "", "*"],
  ["masked with a letter", "", "x"],
  ["hidden on the alternate screen", "\x1b[?1049h", ""],
  ["masked on the alternate screen", "\x1b[?1049h", "•"],
])("a secret that is %s is one entry with no text, however slowly it is typed", async ([, opening, mask]) => {
  const { mock, terminal, handle, channel } = await mockSpawn({}, { clock: "manual" });
  channel.onInput((key) => channel.emit(key === "\r" ? "\r\n" : mask));
  await channel.emit(`${opening}The word for root: `);
  const keyboard = keyboardOn(terminal, handle.id);
  for (const key of [..."rooy\x7ft", "\x1b[D", "\r"]) {
    await keyboard.write(key);
    await handle.getScreen();
    await mock.advance(10_000);
    await handle.timeline();
  }
  await handle.kill();
  expect(await storyOf(handle)).toEqual(["input app*", "signal app: SIGHUP"]);
});

test.for([
  ["Password: ", "root", "root@box:~# "],
  ["Password: ", "root", "root\r\n"],
  ["The word: ", "postgres", "postgres=# "],
  ["The word: ", "Welcome", "Welcome back\r\n"],
])("a hidden secret after %j has no text when the program's answer begins with it", async ([prompt, secret, reply]) => {
  const { handle, channel } = await mockSpawn();
  await channel.emit(prompt);
  await handle.write(`${secret}\r`);
  await channel.emit(reply);
  await handle.kill();
  expect(await storyOf(handle)).toEqual(["input app", "signal app: SIGHUP"]);
});

test.for([
  ["before a cursor that the program draws", "│  \r\n└\r\n", "\x1b[2A│  alice█\r\n└\r\n"],
  ["before a suggestion", "> ", "alice_smith\x1b[6D"],
  ["after a question for a secret", "Token: ", "alice"],
])("text that is echoed %s is kept", async ([, prompt, echo]) => {
  const { handle, channel } = await mockSpawn();
  await channel.emit(prompt);
  await handle.write("alice");
  await channel.emit(echo);
  await handle.write("\r");
  expect(await storyOf(handle)).toEqual(["input app: alice"]);
});

test("a pause ends a burst on the alternate screen, but not a line on the normal one", async () => {
  const { mock, terminal, handle, channel } = await mockSpawn({}, { clock: "manual" });
  channel.onInput((text) => channel.emit(text.replace("\r", "\r\n\x1b[?1049h")));
  const keyboard = keyboardOn(terminal, handle.id);
  for (const burst of ["one ", "line\r", "first", "second", "\x1b[I"]) {
    for (const key of burst.match(/\x1b.*|./gs)) await keyboard.write(key);
    await handle.getScreen();
    await mock.advance(10_000);
    await handle.timeline();
  }
  expect(await storyOf(handle)).toEqual(["input app*: one line", "input app*: first", "input app*: second"]);
});

test("keys, pastes and clicks are recorded, and a call that sent nothing is not", async () => {
  const { handle, channel } = await mockSpawn();
  channel.onInput((text) => text.startsWith("\x1b") || channel.emit(text.replace("\r", "\r\n")));
  await handle.click({ x: 0, y: 0 }).catch(() => {});
  expect(await storyOf(handle)).toEqual([]);
  await handle.paste("pasted ");
  await handle.type("typed");
  await handle.key("enter");
  await channel.emit("\x1b[?1000h\x1b[?1006h");
  await handle.click({ x: 0, y: 0 });
  expect(await storyOf(handle)).toEqual(["input app: pasted typed", "input app"]);
});

test("a guest cannot claim an approval", async () => {
  const { guest } = mockTerminal();
  const { id } = await guest.peer.call("terminal.spawn", { program: "prog", approved: true });
  expect(await guest.peer.call("terminal.timeline", { id })).toEqual({ entries: [] });
});

test("a flood of entries drops the oldest and says so, and a flood of output drops none", async () => {
  const { handle, channel } = await mockSpawn({}, { limits: { historyBytes: 50_000 } });
  await handle.write("\r");
  await channel.emit("x".repeat(200_000));
  expect(await handle.timeline()).toEqual({ entries: [expect.objectContaining({ kind: "input", seq: 0 })] });
  for (let cols = 100; cols < 300; cols++) await handle.resize(cols, 5);
  expect(await handle.timeline()).toMatchObject({ truncated: true, next: expect.any(Number) });
  const sizes = (await entriesOf(handle)).map(({ text }) => Number.parseInt(text, 10));
  expect(sizes.length).toBeLessThan(150);
  expect(sizes).toEqual(sizes.map((_, at) => 300 - sizes.length + at));
});

test("the exec history has each app's own commands and refusals, and an operator gets them all", async () => {
  const { mock, terminal } = mockTerminal({ approver: ({ command }) => (/rm/.test(command) ? "deny" : "once") });
  const failing = terminal.exec("false", { cwd: "/", env: { TOKEN: "hunter2" } });
  await expect.poll(() => mock.channels).toHaveLength(1);
  mock.channels[0].exit(1);
  await failing;
  await terminal.exec("rm x");
  await terminal.spawn("rm", { args: ["a b"], env: { TOKEN: "hunter2" } });
  const { peer } = mock.connect({ appId: "bot", capabilities: ["terminal"], headless: true });
  const bot = createTerminalClient(peer).terminal;
  for (let count = 0; count < 70; count++) await expect(bot.exec("curl")).rejects.toMatchObject({ code: "denied" });

  const at = expect.any(Number);
  expect(await terminal.execHistory()).toEqual([
    { appId: "app", at, command: "false", cwd: "/", outcome: "exited", exitCode: 1 },
    { appId: "app", at, command: "rm x", cwd: null, outcome: "denied" },
    { appId: "app", at, command: "rm 'a b'", cwd: null, outcome: "denied" },
  ]);
  expect((await bot.execHistory()).map(({ outcome }) => outcome)).toEqual(Array(70).fill("denied"));
  expect(await clientOf(mock, "desk", "operator").execHistory()).toHaveLength(73);
});
