import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { linuxInspection } from "../../src/platform/linux-inspection.ts";
import { bash, sh, tempFolder } from "../support/local-sessions.ts";
import { open } from "../support/probed-channel.ts";

const zsh = systemProgram("zsh");
const vim = systemProgram("vim");
const python = systemProgram("python3");

describe.for([
  ["Bash", bash],
  ["Zsh", zsh && [zsh, "-f"]],
])("in %s", ([, shell]) => {
  test.skipIf(!shell).for([
    ["a prompt", "\n", "blocked"],
    ["a half-typed line", "\nech", "blocked"],
    ["a continuation line", "\necho 'a\n", "blocked"],
    ["a prompt with a background job", "; sleep 1000 &\n", "blocked"],
    ["a prompt with a stopped job", "; sh -c 'kill -STOP $$'\n", "blocked"],
    ["the builtin read", "; read line\n", "blocked"],
    ["cat", "; cat\n", "blocked"],
    ["a password prompt", "; sh -c 'stty -echo; read secret </dev/tty'\n", "blocked"],
    ["a pipeline whose first program has gone", "; true | cat /dev/tty\n", "blocked"],
    ["sleep", "; sleep 1000\n", "no"],
    ["a reader of a pipe", "; sleep 1000 | cat\n", "no"],
  ])("tells whether %s is reading", async ([, keys, reading]) => {
    const { type, shows, rests } = await open(shell);
    await rests("blocked");
    await type(`echo $((6 * 7))up${keys}`);
    await shows("42up");
    await rests(reading);
  });

  test.skipIf(!shell)("a builtin loop is running and not reading", async () => {
    const { channel, type, shows } = await open(shell);
    await type("echo $((6 * 7))up; while :; do :; done\n");
    await shows("42up");
    expect(await channel.probe()).toMatchObject({ reading: "no", isRunning: true, isCanonical: true });
  });
});

const py = (code) => python && [python, "-c", `import os, select, socket, threading, time\nprint("up")\n${code}`];
const node = (code) => [process.execPath, "-e", `console.log("up"); ${code}`];

test.for([
  ["Python's REPL", python && [python, "-q"], ">>>", "blocked"],
  ["vim", vim && [vim, "--clean", "-n"], "~", "blocked"],
  ["Python's sleep", py("time.sleep(1000)"), "up", "no"],
  ["a poll of the terminal", py("p = select.poll(); p.register(0, select.POLLIN); p.poll()"), "up", "blocked"],
  ["a select beside a wake-up pipe", py("select.select([0, os.pipe()[0]], [], [])"), "up", "blocked"],
  ["the same with a timeout", py("select.select([0, os.pipe()[0]], [], [], 1000)"), "up", "listening"],
  ["a select beside a child's pipe", py("select.select([0, os.popen('sleep 1000')], [], [])"), "up", "listening"],
  ["a select beside a socket", py("a, b = socket.socketpair(); select.select([0, a], [], [])"), "up", "listening"],
  ["a select without the terminal", py("select.select([os.pipe()[0]], [], [])"), "up", "no"],
  ["a read beside a thread at work", py("threading.Thread(target=input).start(); time.sleep(1000)"), "up", "listening"],
  ["a Node timer", node("setTimeout(() => {}, 1e6)"), "up", "no"],
  ["an event loop on stdin", node("process.stdin.resume(); setTimeout(() => {}, 1e6)"), "up", "listening"],
  ["Node's REPL", [process.execPath], "> ", "listening"],
])("tells whether %s is reading", async ([, command, ready, reading], { skip }) => {
  if (!command) skip();
  const { shows, rests } = await open(command);
  await shows(ready);
  await rests(reading);
});

test.skipIf(!python).for([
  ["a poll of the terminal", "p = select.poll(); p.register(0, select.POLLIN); p.poll()", "blocked"],
  ["the same with a timeout", "p = select.poll(); p.register(0, select.POLLIN); p.poll(1e6)", "blocked"],
  ["a sleep", "import ctypes; ctypes.CDLL(None).sleep(1000)", "no"],
])("%s looks the same after it is stopped and continued", async ([, code, reading]) => {
  const { channel, shows, rests } = await open(py(code));
  await shows("up");
  await rests(reading);
  await channel.kill("SIGSTOP");
  await expect.poll(() => readFileSync(`/proc/${channel.pid}/stat`, "latin1")).toContain(") T ");
  await channel.kill("SIGCONT");
  await rests(reading);
});

test.skipIf(!python)("a system call that might read the terminal, and is not known, hides the answer", async () => {
  const { channel, shows } = await open(py("os.splice(os.pipe()[0], os.pipe()[1], 1)"));
  await shows("up");
  await expect.poll(() => channel.probe()).not.toHaveProperty("reading");
  expect(await channel.probe()).toEqual({ hasUnreadInput: false, isCanonical: true, echoes: true, sendsSignals: true });
});

test("there is no inspection with another processor's numbers, or where the kernel shows none", () => {
  expect(linuxInspection()).toBeDefined();
  expect(linuxInspection("/proc", process.arch === "x64" ? "arm64" : "x64")).toBeUndefined();
  expect(linuxInspection(tempFolder())).toBeUndefined();
});

test("a stopped reader is not reading, and nothing is known after the close", async () => {
  const { channel, rests } = await open(["cat"]);
  await rests("blocked");
  await channel.kill("SIGSTOP");
  await expect.poll(() => channel.probe()).not.toMatchObject({ reading: "blocked" });
  await channel.close();
  expect(await channel.probe()).toEqual({ hasUnreadInput: false });
});

test("input is unread from the moment it is written, once its line is whole", async () => {
  const { channel, type } = await open(["sleep", "1000"]);
  await type("half");
  expect((await channel.probe()).hasUnreadInput).toBe(false);
  await type("\n");
  expect((await channel.probe()).hasUnreadInput).toBe(true);
  channel.discardInput();
  expect((await channel.probe()).hasUnreadInput).toBe(false);
});

test("a raw program keeps its unread input, unless a write is stuck behind it", async () => {
  const { channel, type, shows } = await open(sh("stty raw -echo; echo up; exec sleep 1000"));
  await shows("up");
  await type("kept");
  channel.discardInput();
  expect(await channel.probe()).toMatchObject({ hasUnreadInput: true, isCanonical: false });
  const stuck = channel.write(new Uint8Array(1024 * 1024));
  channel.discardInput();
  await stuck;
  expect((await channel.probe()).hasUnreadInput).toBe(false);
});
