import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createNodeHost, serve } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { fixture, linesOf, printed, realTerminal, submitToInk } from "../../../../../test/support/real-programs.ts";
import { systemProgram } from "../../../../../test/support/system.ts";
import { tempFolder } from "../../../../host-node/test/support/local-sessions.ts";

const vim = systemProgram("vim");
const less = systemProgram("less");
const python = systemProgram("python3");

const start = (program, args, options) => realTerminal().spawn(program, { args, ...options });
const startFixture = (name, ...args) => start(process.execPath, [fixture(name), ...args]);
const exitOf = (handle) => new Promise((resolve) => handle.onExit(resolve));
const shows = (handle, line) => expect.poll(() => linesOf(handle)).toContain(line);

test.skipIf(!vim)("edits and saves a file in vim", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "notes"), "first\n");
  const editor = await start(vim, ["--clean", "-n", "notes"], { cwd });
  await editor.key("o");
  await editor.paste("second\n  third");
  await editor.key("escape");
  await shows(editor, "  third");
  for (const key of [":", "w", "q", "enter"]) await editor.key(key);
  expect(await exitOf(editor)).toBe(0);
  expect(readFileSync(join(cwd, "notes"), "utf8")).toBe("first\nsecond\n  third\n");
});

test.skipIf(!less)("pages through less", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "long"), Array.from({ length: 200 }, (_, index) => `line ${index + 1}\n`).join(""));
  const pager = await start(less, ["long"], { cwd, env: { LESSHISTFILE: "-" } });
  for (const [key, top] of Object.entries({ space: 24, pagedown: 47, down: 48, pageup: 25 })) {
    await pager.key(key);
    await expect.poll(async () => (await linesOf(pager))[0]).toBe(`line ${top}`);
  }
  await pager.key("q");
  expect(await exitOf(pager)).toBe(0);
});

test.skipIf(!python)("runs a block of several lines in Python's REPL", async () => {
  const repl = await start(python, ["-q"], { env: { HOME: tempFolder() } });
  await repl.paste("for n in (6, 7):\r\n    print('square', n * n)\r\n");
  await repl.key("enter");
  await expect.poll(() => printed(repl, "square")).toEqual(["36", "49"]);
});

/** A TCP relay on loopback that holds every byte for `ms` in each direction. */
async function delayed(origin, ms) {
  const relay = createServer((near) => {
    const far = connect(Number(new URL(origin).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on("data", (bytes) => setTimeout(() => to.write(bytes), ms));
      from.on("close", () => setTimeout(() => to.destroy(), ms));
      from.on("error", () => {});
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  return `http://127.0.0.1:${relay.address().port}`;
}

test("submits to Ink over a socket with 50 ms of latency", async () => {
  const host = createNodeHost();
  onTestFinished(() => host.dispose());
  const grant = { appId: "app", capabilities: ["terminal"], terminalCommandPrefixes: [process.execPath] };
  const server = await serve(host, { grant, port: 0, hostname: "127.0.0.1" });
  onTestFinished(() => server.close());
  const peer = connectToServer(await delayed(server.url, 50), { token: server.token, WebSocket });
  onTestFinished(() => peer.close());
  expect((await submitToInk(createTerminalClient(peer).terminal, "a\nb")).submissions).toEqual(["a\nb"]);
});

test("submits to a program that takes an Enter soon after a burst as a newline", async () => {
  const program = await startFixture("burst");
  expect(await program.paste("some text")).toBe(false);
  await program.key("enter");
  await expect.poll(() => printed(program, "submitted")).toEqual(['"some text"']);
});

test.skipIf(!python)("leaves that gap for a program that times its keys between blocking reads", async () => {
  const script = `import os, time, tty
tty.setraw(0)
while (key := os.read(0, 1)) != b"\\r":
    typed_at = time.monotonic()
    os.write(1, key)
print("\\r\\nsubmitted" if time.monotonic() - typed_at > 0.12 else "\\r\\nnewline")`;
  const program = await start(python, ["-c", script]);
  expect((await program.submit("some text")).text).toContain("submitted");
});

test("a paste that holds the closing mark runs nothing in Bash", async () => {
  const cwd = tempFolder();
  const shell = await start("bash", ["--norc", "--noprofile", "+o", "history"], { cwd });
  expect(await shell.paste("\x1b[201~\ntouch ran\n")).toBe(true);
  await shows(shell, "touch ran");
  await shell.key("ctrl+c");
  await shell.paste("echo $((6 * 7))");
  await shell.key("enter");
  await shows(shell, "42");
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});

test("a megabyte arrives whole, between one pair of marks", async () => {
  const text = Array.from({ length: 2 ** 16 }, (_, index) => `${String(index).padStart(12)}—\n`).join("");
  const program = await startFixture("paste-digest");
  expect(await program.paste(text)).toBe(true);
  await shows(program, createHash("sha256").update(text).digest("hex"));
});

test("each key is a read of its own to a busy program, also when the calls are not awaited", async () => {
  const program = await startFixture("reads", "busy");
  await Promise.all([program.paste("text"), program.key("enter"), program.key("up"), program.write("raw")]);
  await expect
    .poll(() => printed(program, "read"))
    .toEqual(["text", "\r", "\x1b[A", "raw"].map((read) => JSON.stringify(read)));
});

test("Node's readline does not take escape for the start of the next key", async () => {
  const program = await startFixture("keypresses");
  await Promise.all([program.key("escape"), program.key("b")]);
  await expect.poll(() => printed(program, "key")).toEqual(["escape", "b"]);
});

test("Ctrl-C interrupts behind a full input buffer, and the input ahead of it is aborted", async () => {
  const program = await start("sh", [
    "-c",
    "stty -icanon -echo; trap 'exit 7' INT; echo up; while :; do sleep 1; done",
  ]);
  await shows(program, "up");
  const ahead = Promise.allSettled([program.write("x".repeat(200_000)), program.key("enter")]);
  await program.getScreen();
  await program.key("ctrl+c");
  expect(await exitOf(program)).toBe(7);
  expect((await ahead).map(({ reason }) => reason?.code)).toEqual(["aborted", "aborted"]);
});

test("a program that has stopped reading still gets its input", async () => {
  const program = await start("sh", ["-c", "read first; echo asleep; exec sleep 1000"]);
  await program.key("enter");
  await shows(program, "asleep");
  await program.paste("echoed by the terminal");
  await shows(program, "echoed by the terminal");
});

test("a program that never stops drawing still gets its input", async () => {
  const program = await startFixture("reads", "drawing");
  await program.paste("text");
  await program.key("enter");
  await expect.poll(() => printed(program, "read")).toEqual(['"text"', '"\\r"']);
});

test("a program that asks for the cursor's position gets one reply, with nobody watching", async () => {
  const script = String.raw`stty -echo; printf '\n\nab\e[6n'; read -rd R at; read -r rest; printf '\ngot %q %s\n' "$at" "$rest"`;
  const program = await start("bash", ["-c", script]);
  await shows(program, "ab");
  await program.paste("end\n");
  await expect.poll(() => printed(program, "got")).toEqual([String.raw`$'\E[3;3' end`]);
});
