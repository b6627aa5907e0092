import { existsSync } from "node:fs";
import { join } from "node:path";
import { createTerminalSupervisor } from "@pstdio/host-node";
import { describe, expect, onTestFinished, test } from "vitest";
import { startBuiltHost } from "../support/built-host.ts";
import {
  isRunning,
  killAfterTest,
  localHost,
  localTerminal,
  pidIn,
  sh,
  size,
  tempFolder,
  watch,
} from "../support/local-sessions.ts";

const waiting = { ...size, command: sh("echo pid=$$; exec sleep 1000") };

test.each(["returns", "throws"])("an invocation that %s takes its programs with it", async (ending) => {
  let terminal;
  let pid;
  const invocation = localHost().invoke(async (ctx) => {
    terminal = ctx.terminal;
    pid = await watch(terminal.openSession(waiting)).number("pid");
    if (ending === "throws") throw new Error("throws");
    return "returns";
  });
  expect(await invocation.catch((error) => error.message)).toBe(ending);
  await expect.poll(() => isRunning(pid)).toBe(false);
  expect(() => terminal.openSession(waiting)).toThrow();
});

test("dispose settles when the programs are dead, and leaves no exit listener", async () => {
  const listeners = process.listenerCount("exit");
  const { host, open } = await localTerminal();
  const pids = await Promise.all([open(waiting.command).number("pid"), open(waiting.command).number("pid")]);
  expect(process.listenerCount("exit")).toBe(listeners + 1);
  await host.dispose();
  expect(pids.filter(isRunning)).toEqual([]);
  expect(process.listenerCount("exit")).toBe(listeners);
});

test("with no consumer a program runs on, and a late one is told what it missed", async () => {
  const { api } = await localTerminal();
  const cwd = tempFolder();
  const handle = api.openSession({ ...size, cwd, command: sh("head -c 6000000 /dev/zero; touch done") });
  await expect.poll(() => existsSync(join(cwd, "done"))).toBe(true);
  const session = watch(handle);
  expect(await session.exit).toEqual({ code: 0, signal: null });
  expect(session.errors).toHaveLength(1);
  expect(() => handle.events()).toThrow();
});

test("a supervisor lists its sessions and kills them when it is disposed", async () => {
  const supervisor = createTerminalSupervisor();
  onTestFinished(supervisor.dispose);
  const session = watch(supervisor.api.openSession(waiting));
  const pid = await session.number("pid");
  expect(supervisor.activity()).toEqual([{ id: session.handle.id, label: expect.any(String) }]);
  await supervisor[Symbol.asyncDispose]();
  expect(isRunning(pid)).toBe(false);
  expect(supervisor.activity()).toEqual([]);
  expect(() => supervisor.api.openSession(waiting)).toThrow();
});

describe("the built package under plain node", () => {
  test.each(["module", "commonjs"])("runs a program as %s, and then lets the process end", async (format) => {
    const { done } = startBuiltHost(
      `const { api } = createTerminalSupervisor();
       for await (const event of api.openSession({ command: ["echo", "hi"], cols: 80, rows: 24 }).events()) {
         if (event.kind === "data") process.stdout.write(event.chunk);
       }`,
      format,
    );
    expect(await done).toEqual({ code: 0, stdout: "hi\r\n" });
  });

  test("loads no native code until a program starts", async () => {
    const { done } = startBuiltHost(
      `const loaded = () => Object.keys(require.cache).some((file) => /node-pty|koffi/.test(file));
       const { api } = createTerminalSupervisor();
       const before = loaded();
       for await (const _ of api.openSession({ command: ["true"], cols: 80, rows: 24 }).events());
       console.log(JSON.stringify([before, loaded()]));`,
      "commonjs",
    );
    expect(JSON.parse((await done).stdout)).toEqual([false, true]);
  });

  async function hostRunning(script) {
    const cwd = tempFolder();
    const host = startBuiltHost(
      `createTerminalSupervisor().api.openSession(${JSON.stringify({ ...size, cwd, command: sh(script) })});
       process.stdin.once("data", () => process.exit(0));`,
    );
    const pid = await pidIn(join(cwd, "pid"));
    killAfterTest(pid);
    return { ...host, cwd, pid };
  }

  test("kills a program that disregards hangups when its process exits", async () => {
    const { child, done, pid } = await hostRunning("trap '' HUP; echo $$ > pid; exec sleep 1000");
    child.stdin.write("exit");
    expect((await done).code).toBe(0);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("kills a child that is still in its grace when its process exits", async () => {
    const cwd = tempFolder();
    const command = sh(`echo $$ > parent; sh -c 'trap "" HUP; echo $$ > pid; exec sleep 1000' & wait`);
    const { child, done } = startBuiltHost(
      `const session = createTerminalSupervisor().api.openSession(${JSON.stringify({ ...size, cwd, command })});
       process.stdin.once("data", () => {
         session.kill();
         process.stdin.once("data", () => process.exit(0));
       });`,
    );
    const [parent, pid] = [await pidIn(join(cwd, "parent")), await pidIn(join(cwd, "pid"))];
    killAfterTest(pid);
    child.stdin.write("kill");
    await expect.poll(() => existsSync(`/proc/${parent}`)).toBe(false);
    child.stdin.write("exit");
    await done;
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test.each(["exits", "is killed outright"])("gives its programs a hangup when its process %s", async (ending) => {
    const { child, cwd, pid } = await hostRunning("trap ': > hangup; exit' HUP; echo $$ > pid; while :; do :; done");
    if (ending === "exits") child.stdin.write("exit");
    else child.kill("SIGKILL");
    await expect.poll(() => isRunning(pid)).toBe(false);
    expect(existsSync(join(cwd, "hangup"))).toBe(true);
  });
});
