import { accessSync, constants, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, posix } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { posixCalls } from "../../src/platform/libc.ts";
import { checkLibc, nodePtyStarter, spawnHelperPath } from "../../src/platform/node-pty.ts";
import { ProcessGroups } from "../../src/platform/process-groups.ts";
import { darwinProcesses, linuxProcesses } from "../../src/platform/process-table.ts";
import { terminalInput } from "../../src/platform/terminal-input.ts";
import { unixPlatform } from "../../src/platform/unix.ts";
import { windowsPlatform } from "../../src/platform/windows.ts";
import { ptyChannel } from "../../src/pty/channel.ts";
import { programEnvironment } from "../../src/pty/environment.ts";
import { planLaunch } from "../../src/pty/launch.ts";
import { gate, isRunning, size, tempFolder } from "../support/local-sessions.ts";

describe("node-pty's private binding", () => {
  const load = createRequire(import.meta.url);

  test("takes the arguments that we give it, in our order", () => {
    const { native } = load("node-pty");
    expect(() => native.fork()).toThrow(
      "pty.fork(file, args, env, cwd, cols, rows, uid, gid, utf8, helperPath, onexit)",
    );
    expect(() => native.resize()).toThrow("pty.resize(fd, cols, rows, xPixel, yPixel)");
  });

  test("has macOS's helper beside the binding", () => {
    const folder = dirname(spawnHelperPath());
    expect(() => accessSync(join(folder, "pty.node"))).not.toThrow();
    expect(() => accessSync(join(folder, "../darwin-arm64/spawn-helper"), constants.X_OK)).not.toThrow();
  });
});

/** libproc's calling conventions over a table of names. */
const libproc = (table) => ({
  listAllPids(buffer) {
    const pids = [0, ...table.pids()];
    buffer?.set(pids);
    return pids.length;
  },
  processName: (pid, buffer) => buffer.write(table.name(pid) ?? ""),
  processPath: (pid, buffer) => buffer.write(table.path?.(pid) ?? ""),
});

const dash = systemProgram("dash");

test.skipIf(!dash).each([
  ["Linux", linuxProcesses()],
  ["macOS, with libproc simulated", darwinProcesses(libproc(linuxProcesses()))],
])("%s names the foreground job and hangs up on it", async (_name, processes) => {
  const platform = unixPlatform({
    starter: nodePtyStarter(),
    calls: posixCalls(),
    processes,
    input: terminalInput("linux"),
  });
  const pty = platform.start(await planLaunch({ ...size, command: [dash] }, { allow: [] }, platform));
  onTestFinished(() => pty.kill("SIGKILL"));
  await pty.write(Buffer.from("sleep 1000 & sleep 1000\n"));
  await expect.poll(() => pty.foreground()).toEqual({ name: "sleep", isJob: true });
  const { getsid } = posixCalls();
  const members = processes.pids().filter((pid) => getsid(pid) === pty.pid);
  expect(members).toHaveLength(3);
  expect(pty.slave).toBeGreaterThan(2);
  pty.kill("SIGKILL");
  expect(await pty.exit).toEqual({ code: null, signal: "SIGKILL" });
  await expect.poll(() => members.filter(isRunning)).toEqual([]);
  expect(pty.slave).toBeUndefined();
});

test("Linux does not take a fork of the host for the program", () => {
  const proc = tempFolder();
  for (const [pid, commandLine] of Object.entries({ self: "node\0app", 1: "node\0app", 2: "", 3: "node\0other" })) {
    mkdirSync(join(proc, pid));
    writeFileSync(join(proc, pid, "cmdline"), commandLine);
  }
  expect([1, 2, 3, 4].map(linuxProcesses(proc).hasStarted)).toEqual([false, false, true, false]);
});

test("macOS takes neither the helper for the program nor the kernel for a process", () => {
  const names = { 1: "spawn-helper", 2: "zsh" };
  const processes = darwinProcesses(libproc({ pids: () => [1, 2], name: (pid) => names[pid] }));
  expect([1, 2, 3].map(processes.hasStarted)).toEqual([false, true, false]);
  expect(processes.pids()).toEqual([1, 2]);
});

test("macOS names another user's process by its path", () => {
  expect(darwinProcesses(libproc({ name() {}, path: () => "/usr/bin/sudo" })).name(7)).toBe("sudo");
});

test("macOS starts the user's shell, and no other program, as a login shell", async () => {
  const platform = unixPlatform({ shellArgs: ["-l"] });
  const argsOf = async (request) => (await planLaunch({ ...size, ...request }, { allow: [] }, platform)).args;
  expect([await argsOf({}), await argsOf({ command: ["sh"] })]).toEqual([["-l"], []]);
});

test("on musl, node-pty's ready-made binary is refused with the way to build it", () => {
  expect(() => checkLibc("7f00-7f01 r-xp 0 00:01 9 /lib/ld-musl-x86_64.so.1\n")).toThrow(
    /Alpine.*npm rebuild node-pty/,
  );
  expect(() => checkLibc(readFileSync("/proc/self/maps", "utf8"))).not.toThrow();
});

describe("signals", () => {
  function groupsOver(table) {
    const sent = [];
    const calls = {
      getsid: (pid) => table[pid]?.session ?? -1,
      getpgid: (pid) => table[pid]?.group ?? -1,
      kill: (target, signal) => sent.push(`${signal} ${target}`) > 0,
    };
    const processes = { pids: () => Object.keys(table).map(Number) };
    return { sent, groups: new ProcessGroups(10, "sh", { calls, processes }) };
  }

  test("reach each job once, and no other session", () => {
    const job = { session: 10, group: 11 };
    const { sent, groups } = groupsOver({
      10: { session: 10, group: 10 },
      11: job,
      12: job,
      20: { session: 20, group: 20 },
    });
    groups.kill("SIGTERM");
    groups.kill("SIGKILL");
    expect(sent).toEqual(["SIGTERM -10", "SIGCONT -10", "SIGHUP -11", "SIGCONT -11", "SIGKILL -10"]);
  });

  test("spare a stranger that was given the program's id", () => {
    const { sent, groups } = groupsOver({ 10: { session: 10, group: 10 } });
    groups.leaderExited();
    groups.kill("SIGKILL");
    expect(sent).toEqual([]);
  });
});

describe("Windows, with ConPTY simulated", () => {
  function start(acknowledged = Promise.resolve(), command = {}) {
    const on = {};
    const listen = (name) => (listener) => {
      on[name] = listener;
      return { dispose() {} };
    };
    const [write, resize, pause, resume, kill] = Array.from({ length: 5 }, () => vi.fn());
    const conpty = { pid: 42, onData: listen("data"), onExit: listen("exit"), write, resize, pause, resume, kill };
    const internals = { exitCode: new Promise(() => {}), letGo: vi.fn() };
    const system = { spawn: vi.fn(() => conpty), run: vi.fn(() => true), internals: () => internals };
    const chunks = [];
    const output = { write: (chunk) => chunks.push(chunk) && acknowledged, end: vi.fn(), fail: vi.fn() };
    const launch = { ...size, word: "tool", file: "C:\\bin\\tool.exe", args: ["a"], cwd: "C:\\", env: {}, ...command };
    const channel = ptyChannel(windowsPlatform(system).start(launch), "tool", output);
    return { on, conpty, system, output, channel, text: () => Buffer.concat(chunks).toString() };
  }

  const platform = windowsPlatform({});

  test("finds programs by extension on PATH, and the shell by COMSPEC", () => {
    const env = { PATH: '"C:\\My Tools";;D:\\bin', COMSPEC: "C:\\shell.exe" };
    expect(platform.programFiles("git.EXE", "C:\\work", env)).toEqual(["C:\\My Tools\\git.EXE", "D:\\bin\\git.EXE"]);
    expect(platform.programFiles(".\\a", "C:\\work", env)).toEqual(
      ["com", "exe", "bat", "cmd"].map((end) => `C:\\work\\a.${end}`),
    );
    expect(platform.shells(env)).toEqual(["C:\\shell.exe", "cmd.exe"]);
  });

  test("disregards the case of a variable's name", () => {
    const host = { Path: "host", SystemRoot: "C:\\Windows", Key: "allowed", Secret: "kept" };
    const env = programEnvironment(
      { host, inheritance: { allow: ["key"] }, overrides: [{ path: "request" }] },
      platform,
    );
    expect(env).toEqual({ PATH: "request", SYSTEMROOT: "C:\\Windows", KEY: "allowed" });
  });

  test("inherits the variables that say what the system is", () => {
    const host = { OS: "Windows_NT", PROCESSOR_ARCHITECTURE: "AMD64", ProgramW6432: "C:\\Program Files" };
    expect(Object.values(programEnvironment({ host, inheritance: { allow: [] }, overrides: [] }, platform))).toEqual(
      Object.values(host),
    );
  });

  test("starts a Store alias, which is listed but gives EACCES", async () => {
    const alias = join(tempFolder(), "pwsh.exe");
    writeFileSync(alias, "", { mode: 0o600 });
    const plan = (system) =>
      planLaunch(
        { ...size, command: ["pwsh"] },
        { allow: [] },
        { ...system, path: posix, programFiles: () => [alias] },
      );
    expect(await plan(platform)).toMatchObject({ file: alias });
    await expect(plan(unixPlatform({}))).rejects.toThrow("not an executable file");
  });

  test("gives a batch file's arguments to cmd.exe as text, and refuses a line break", () => {
    const shim = { file: "C:\\my bin\\npm.CMD", env: { COMSPEC: "C:\\cmd.exe" } };
    const { system } = start(undefined, { ...shim, args: ["run", 'a"&b', "%OS%", "", "c d\\"] });
    const line = String.raw`/d /v:off /s /c ""C:\my bin\npm.CMD" run "a""&b" "%PSTDIO_PERCENT%OS%PSTDIO_PERCENT%" "" "c d\\""`;
    expect(system.spawn.mock.calls).toMatchObject([["C:\\cmd.exe", line, { env: { PSTDIO_PERCENT: "%" } }]]);
    expect(() => start(undefined, { ...shim, args: ["a\nb"] })).toThrow("line break");
  });

  test("lets go of the terminal after an exit, without signalling an id that may be another's", async () => {
    const { on, conpty, system } = start();
    on.exit({ exitCode: 0 });
    await expect.poll(() => system.internals().letGo).toHaveBeenCalledOnce();
    expect(conpty.kill).not.toHaveBeenCalled();
  });

  test("pauses for a slow reader, and delivers the output before the exit", async () => {
    const reader = gate();
    const { on, conpty, system, output, text } = start(reader.opened);
    expect(system.spawn).toHaveBeenCalledWith("C:\\bin\\tool.exe", ["a"], {
      ...size,
      cwd: "C:\\",
      env: {},
      useConptyDll: true,
    });
    for (let count = 0; count < 4; count++) on.data("—".repeat(30_000));
    expect(conpty.pause).toHaveBeenCalled();
    on.exit({ exitCode: 3 });
    reader.open();
    await expect.poll(() => output.end).toHaveBeenCalledWith({ code: 3, signal: null });
    expect(text()).toBe("—".repeat(120_000));
  });

  test("ends the process tree once, and then takes no input", async () => {
    const { on, conpty, system, channel } = start();
    await channel.write(Uint8Array.of(65));
    await channel.resize(100, 30);
    const closing = channel.close();
    on.exit({ exitCode: 1 });
    await closing;
    await channel.write(Uint8Array.of(66));
    await channel.resize(1, 1);
    expect(system.run.mock.calls).toEqual([[expect.stringMatching(/taskkill\.exe$/), ["/PID", "42", "/T", "/F"]]]);
    expect(conpty.write.mock.calls).toEqual([[Buffer.from("A")]]);
    expect(conpty.resize.mock.calls).toEqual([[100, 30]]);
  });
});
