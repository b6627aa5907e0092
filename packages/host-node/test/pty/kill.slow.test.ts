import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import {
  bash,
  gate,
  isRunning,
  killAfterTest,
  localTerminal,
  nameOf,
  pidIn,
  sh,
  stateOf,
  tempFolder,
} from "../support/local-sessions.ts";

const dash = systemProgram("dash");
const zsh = systemProgram("zsh");

/** A command line that prints its process id under `name` and becomes `sleep`. */
const sleeper = (name) => `sh -c 'echo ${name}=$$ >&2; exec sleep 1000'`;

async function sleeping(session, name) {
  const pid = await session.number(name);
  killAfterTest(pid);
  await expect.poll(() => nameOf(pid)).toBe("sleep");
  return pid;
}

describe.each([
  ["bash", bash],
  ["dash", dash && [dash]],
  ["zsh", zsh && [zsh, "-f"]],
])("under %s", (_name, shell) => {
  test.skipIf(!shell).each([undefined, "SIGTERM", "SIGKILL"])("kill(%s) ends every job but nohup's", async (signal) => {
    const { open } = await localTerminal();
    const session = open(shell, { cwd: tempFolder() });
    const start = (line, name) => {
      session.handle.write(`${line}\n`);
      return sleeping(session, name);
    };
    const background = await start(`${sleeper("background")} &`, "background");
    const stopped = await start(`${sleeper("stopped")} &`, "stopped");
    process.kill(stopped, "SIGSTOP");
    await expect.poll(() => stateOf(stopped)).toBe("T");
    const survivor = await start("nohup sleep 100 >/dev/null 2>&1 & echo survivor=$!", "survivor");
    const left = await start(`${sleeper("left")} | ${sleeper("right")}`, "left");
    const right = await sleeping(session, "right");

    await session.handle.kill(signal);

    await expect.poll(() => [background, stopped, left, right].filter(isRunning)).toEqual([]);
    expect(isRunning(survivor)).toBe(true);
  });
});

test("the default signal is SIGHUP", async () => {
  const { open } = await localTerminal();
  const session = open(sh(`exec ${sleeper("pid")}`));
  const pid = await sleeping(session, "pid");
  await session.handle.kill();
  expect(isRunning(pid)).toBe(false);
  expect(await session.exit).toEqual({ code: null, signal: "SIGHUP" });
});

test("a program that disregards the signal gets SIGKILL", async () => {
  const { open } = await localTerminal();
  const session = open(sh(`trap '' HUP; exec ${sleeper("pid")}`));
  const pid = await sleeping(session, "pid");
  await session.handle.kill();
  expect(isRunning(pid)).toBe(false);
  expect(await session.exit).toEqual({ code: null, signal: "SIGKILL" });
});

test("a child left in the group by a program that obeyed gets SIGKILL", async () => {
  const { open } = await localTerminal();
  const session = open(sh(`(trap '' HUP; exec ${sleeper("child")}) & wait`));
  const child = await sleeping(session, "child");
  await session.handle.kill();
  expect(await session.exit).toEqual({ code: null, signal: "SIGHUP" });
  await expect.poll(() => isRunning(child)).toBe(false);
});

test("a stopped program is woken to handle its signal, and its last words arrive", async () => {
  const { open } = await localTerminal();
  const session = open(sh("trap 'echo saved; exit 3' TERM; echo pid=$$; kill -STOP $$; read line"));
  const pid = await session.number("pid");
  await expect.poll(() => stateOf(pid)).toBe("T");
  await session.handle.kill("SIGTERM");
  expect(await session.exit).toEqual({ code: 3, signal: null });
  expect(session.text()).toContain("saved");
});

test("kill settles while the reader is paused", async () => {
  const { open } = await localTerminal();
  const cwd = tempFolder();
  const reader = gate();
  const session = open(sh("echo $$ > pid; exec yes"), { cwd }, reader.opened);
  const pid = await pidIn(join(cwd, "pid"));
  await expect.poll(() => [nameOf(pid), stateOf(pid)]).toEqual(["yes", "S"]);
  await session.handle.kill();
  expect(isRunning(pid)).toBe(false);
  reader.open();
  expect(await session.exit).toEqual({ code: null, signal: "SIGHUP" });
});

test("kill settles behind input that the program never reads", async () => {
  const { open } = await localTerminal();
  const session = open(sh(`stty raw -echo; exec ${sleeper("pid")}`));
  await sleeping(session, "pid");
  session.handle.write("x".repeat(1_000_000));
  await session.handle.kill();
  expect(await session.exit).toEqual({ code: null, signal: "SIGHUP" });
  expect(session.errors).toEqual([]);
});

test("kill after the exit changes nothing", async () => {
  const { open } = await localTerminal();
  const session = open(["true"]);
  await session.exit;
  await session.handle.kill();
  expect(session.kinds.filter((kind) => kind === "exit")).toHaveLength(1);
});

test("an unknown signal is invalid, and the program runs on", async () => {
  const { open } = await localTerminal();
  const cwd = tempFolder();
  const session = open(sh("read line; touch alive"), { cwd });
  await expect(session.handle.kill("SIGNOPE")).rejects.toMatchObject({ code: "invalid" });
  session.handle.write("\n");
  await session.exit;
  expect(existsSync(join(cwd, "alive"))).toBe(true);
});
