// Real programs, seen through a `/proc` that is altered to behave as it does for other users and on other systems.
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { exitOf } from "../../../../test/support/driving.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { starter } from "../../../../test/support/turns.ts";
import { sh, tempFolder } from "../support/local-sessions.ts";
import { open } from "../support/probed-channel.ts";

/** `redirect` gives the path to open in place of one in `/proc`, or throws. */
const proc = vi.hoisted(() => ({ redirect: undefined }));
vi.mock("node:fs", async (original) => {
  const fs = await original();
  const redirected =
    (call) =>
    (path, ...rest) =>
      call((String(path).startsWith("/proc/") && proc.redirect?.(path)) || path, ...rest);
  return { ...fs, openSync: redirected(fs.openSync), readFileSync: redirected(fs.readFileSync) };
});
afterEach(() => {
  proc.redirect = undefined;
});

const { readFileSync, writeFileSync } = await vi.importActual("node:fs");
const tmux = systemProgram("tmux");

const pidIn = (path) => Number(path.split("/")[2]);
const isPrivate = (path) => /\/(syscall|mem)$/.test(path);
const isOf = (name, path) => pidIn(path) > 0 && readFileSync(`/proc/${pidIn(path)}/comm`, "utf8") === `${name}\n`;

function refuse(code) {
  throw Object.assign(new Error(code), { code });
}

function isDescendant(pid) {
  const parent = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  return parent === process.pid || (parent > 0 && isDescendant(parent));
}

function fileWith(folder, text) {
  writeFileSync(join(folder, "file"), text);
  return join(folder, "file");
}

test.skipIf(!tmux)("the screen decides for tmux, where only descendants may be inspected", async (context) => {
  proc.redirect = (path) => isPrivate(path) && pidIn(path) > 0 && !isDescendant(pidIn(path)) && refuse("EPERM");
  // Its own server, which goes when its one client does.
  const command = ["new", "PS1='$ ' exec sh", ";", "set", "destroy-unattached", "on"];
  const client = await starter(context)("tmux", "-S", join(tempFolder(), "socket"), "-f", "/dev/null", ...command);
  await client.waitFor({ text: /^\$/ });
  expect((await client.submit("echo $((6 * 7))", { timeoutMs: 20_000 })).screen.lines[1]).toBe("42");
  const exit = exitOf(client);
  await client.submit("exit");
  await exit;
});

test("a child that refuses to be read because it is exiting keeps the turn open", async (context) => {
  const folder = tempFolder();
  proc.redirect = (path) => {
    if (!isOf("sleep", path)) return undefined;
    if (isPrivate(path)) refuse("EACCES");
    if (!path.endsWith("/stat")) return undefined;
    const fields = readFileSync(path, "utf8").split(" ");
    const PF_EXITING = 4;
    return fileWith(folder, fields.with(8, Number(fields[8]) | PF_EXITING).join(" "));
  };
  const program = await starter(context)(...sh("read a; printf '>>> '; sleep 1.5; echo end; read b"));
  expect((await program.submit("go")).screen.lines).toContain(">>> end");
});

describe.for([
  ["is another user's", (path) => isPrivate(path) && refuse("EACCES")],
  ["is refused by hidepid=1", () => refuse("EPERM")],
  ["is left out by hidepid=2", () => refuse("ENOENT")],
])("a child that %s", ([, hide]) => {
  test("leaves it unknown whether the terminal is read", async () => {
    const { channel, shows, rests } = await open(sh("sh -c 'echo up; exec sleep 1000'; echo end"));
    await shows("up");
    await rests("no");
    proc.redirect = (path) => isOf("sleep", path) && hide(path);
    await expect.poll(async () => Object.keys(await channel.probe())).not.toContain("reading");
  });

  test("does not hide a reader beside it", async () => {
    const { shows, rests } = await open(sh("sh -c 'echo up >&2; exec sleep 1000' | cat /dev/tty"));
    await shows("up");
    await rests("blocked");
    proc.redirect = (path) => isOf("sleep", path) && hide(path);
    await rests("blocked");
  });
});

test("another user's program is still seen to run", async () => {
  proc.redirect = (path) => pidIn(path) > 0 && isPrivate(path) && refuse("EACCES");
  const { channel, shows } = await open(sh("echo up; while :; do :; done"));
  await shows("up");
  const { reading, isRunning } = await channel.probe();
  expect([reading, isRunning]).toEqual([undefined, true]);
});

test("a program that is caught for a moment in an unknown system call is running, and not reading", async () => {
  const { channel, shows } = await open(sh("echo up; while :; do :; done"));
  await shows("up");
  const file = fileWith(tempFolder(), "9999 0x0 0x0 0x0 0x0 0x0 0x0 0x0 0x0\n");
  proc.redirect = (path) => path.endsWith("/syscall") && file;
  expect(await channel.probe()).toMatchObject({ reading: "no", isRunning: true });
});

describe.for([
  ["behind", "1.00 1.00\n"],
  ["ahead of", "999999999.00 1.00\n"],
])("where /proc/uptime is %s the kernel's clock", ([, uptime]) => {
  test("a new child holds a turn open, and an old one does not", async (context) => {
    const file = fileWith(tempFolder(), uptime);
    proc.redirect = (path) => path === "/proc/uptime" && file;
    const code = `const { spawn } = require("node:child_process");
      spawn("sleep", ["1000"]).on("spawn", () => console.log("up"));
      process.stdin.on("data", () => spawn("sleep", ["2"]).on("exit", () => process.stdout.write("Name: ")));`;
    const program = await starter(context)(process.execPath, "-e", code);
    await program.waitFor({ text: "up" });
    await program.waitFor({ quietMs: 100 });
    expect((await program.submit("go", { timeoutMs: 20_000 })).screen.lines).toContain("Name:");
  });
});
