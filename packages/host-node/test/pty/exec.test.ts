import { chmodSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { MAX_EXEC_OUTPUT_BYTES } from "@pstdio/contract";
import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { shellLaunch } from "../../src/platform/windows-pipe.ts";
import { startBuiltHost } from "../support/built-host.ts";
import { isRunning, killAfterTest, localHost, pidIn, tempFolder } from "../support/local-sessions.ts";
import { testProvider } from "../support/ssh-channels.ts";
import { sshd, startSshd } from "../support/sshd.ts";

const grant = {
  appId: "app",
  capabilities: ["terminal"],
  terminalCommandPrefixes: ["echo", "head", "ls", "no-such-program"],
};
const approver = async () => "once";
const exited = (output, exitCode = 0) => ({ output, exitCode, timedOut: false, cancelled: false });
const loggerWith = (info) => ({ info, warn() {}, error() {} });
const terminalOf = (options) => createTerminalClient(localHost({ approver, ...options }).connect(grant).peer).terminal;

/** A host behind a wire that carries only JSON text, and takes 25 ms each way. */
function distantTerminal(options) {
  const listeners = [];
  const end = (side) =>
    jsonTransport({
      post: (message) => void setTimeout(() => listeners[1 - side](message), 25),
      listen(listener) {
        listeners[side] = listener;
        return () => {};
      },
    });
  localHost({ approver, ...options }).accept(end(0), grant);
  return createTerminalClient(createPeer(end(1))).terminal;
}

async function sshTerminal(options) {
  const server = await startSshd();
  onTestFinished(() => server.stop());
  return terminalOf({ ...options, provider: testProvider({ ...server.options, verifyHostKey: () => true }) });
}

const stubborn = "trap '' HUP; echo so far; sleep 1000 & echo $! > pid; wait";

describe.for([
  ["locally", terminalOf],
  ["over a slow JSON wire", distantTerminal],
  ["over SSH", sshd && sshTerminal],
])("exec %s", ([, connect]) => {
  beforeEach(({ skip }) => skip(!connect));

  test("gives both streams in order, and the status, with no terminal and no input", async () => {
    const { exec } = await connect();
    const line = "printf 'a\\r\\n'; echo b >&2; echo c; echo d > /dev/stderr; cat; test -t 1 || exit 3";
    expect(await exec(line, { cwd: null })).toEqual(exited("a\r\nb\nc\nd\n", 3));
    expect(await exec("cd /usr && ls -d bin | ls -d lib; echo 'a;  b' 2>&1")).toEqual(exited("lib\na;  b\n"));
  });

  test("a missing program is 127, and a missing folder is invalid", async () => {
    const { exec } = await connect();
    for (const line of ["no-such-program", "echo; no-such-program", "(no-such-program)"]) {
      expect(await exec(line)).toEqual(exited(expect.stringContaining("no-such-program"), 127));
    }
    const refusal = { code: "invalid", message: expect.stringContaining("/no/such") };
    await expect(exec("ls", { cwd: "/no/such" })).rejects.toMatchObject(refusal);
  });

  test("a background child neither delays the result nor dies with it", async () => {
    const { exec } = await connect();
    const result = await exec("sleep 1000 & echo $!");
    expect(result).toEqual(exited(expect.stringMatching(/^\d+\n$/)));
    killAfterTest(Number(result.output));
    await exec("echo");
    expect(isRunning(Number(result.output))).toBe(true);
  });

  test("an abort gives the output so far and leaves no process", async () => {
    const info = vi.fn();
    const { exec } = await connect({ logger: loggerWith(info) });
    const [cwd, abort] = [tempFolder(), new AbortController()];
    // The SSH server may log in as another user.
    chmodSync(cwd, 0o777);
    const result = exec(stubborn, { cwd, signal: abort.signal });
    const pid = await pidIn(join(cwd, "pid"));
    // A remote command can get this far before the host has heard that it started.
    await expect.poll(() => info).toHaveBeenCalledWith(expect.stringContaining("started"));
    abort.abort();
    expect(await result).toEqual({ ...exited("so far\n", null), cancelled: true });
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("output that grows most in JSON still arrives", async () => {
    const { exec } = await connect();
    const { output, ...rest } = await exec("echo first; head -c 2000000 /dev/zero | tr '\\0' '\\1'; echo last");
    expect(rest).toMatchObject({ exitCode: 0, truncated: true });
    expect(output.replaceAll("\x01", "")).toBe(`first\n\n[${2_000_011 - MAX_EXEC_OUTPUT_BYTES} bytes omitted]\nlast\n`);
  });
});

describe("a local command", () => {
  test("that times out leaves no process", async () => {
    const pids = [];
    const info = (message) => pids.push(Number(/pid (\d+)/.exec(message)[1]));
    const result = await terminalOf({ logger: loggerWith(info) }).exec("sleep 1000", { timeoutMs: 50 });
    expect([result, isRunning(pids[0])]).toEqual([{ ...exited("", null), timedOut: true }, false]);
  });

  test("has every byte before its exit, and leaks no descriptor", async () => {
    const { exec } = terminalOf();
    const print = async () => (await exec("head -c 200000 /dev/zero")).output.length;
    await print();
    const before = readdirSync("/dev/fd").length;
    expect(await Promise.all(Array.from({ length: 100 }, print))).toEqual(Array(100).fill(200_000));
    await expect(exec(`: ${"a".repeat(200_000)}`)).rejects.toThrow(/too long/);
    await expect.poll(() => readdirSync("/dev/fd").length).toBeLessThanOrEqual(before);
  });

  test("ends though a background child floods its pipe", async () => {
    expect(await terminalOf().exec("yes & sleep 0.05")).toMatchObject({ exitCode: 0 });
  });

  test.skipIf(!existsSync("/proc/self/fd"))("has no TERM and no descriptor of another session", async () => {
    const { exec, spawn } = terminalOf();
    const descriptors = async () =>
      [...(await exec("ls -lv /proc/self/fd")).output.matchAll(/-> (?!\/proc)(.*)/g)].map(([, target]) => target);
    // Whatever started the tests may have left some open.
    const inherited = (await descriptors()).slice(3);
    await spawn("cat");
    const cwd = tempFolder();
    void exec("echo $$ > pid; sleep 1000", { cwd }).catch(() => {});
    await pidIn(join(cwd, "pid"));
    const [input, output, errors, ...others] = await descriptors();
    expect([input, output, errors, others]).toEqual(["/dev/null", expect.stringMatching(/^pipe:/), output, inherited]);
    expect(await exec('echo "[$TERM$COLORTERM]"')).toEqual(exited("[]\n"));
  });

  test("dies when the host's process exits", async () => {
    const cwd = tempFolder();
    const { child, done } = startBuiltHost(`
      const { localTerminal } = await import("@pstdio/host-node");
      localTerminal().exec(${JSON.stringify(stubborn)}, ${JSON.stringify({ cwd })});
      process.stdin.once("data", () => process.exit(0));`);
    const pid = await pidIn(join(cwd, "pid"));
    child.stdin.write("\n");
    await done;
    await expect.poll(() => isRunning(pid)).toBe(false);
  });
});

test.each([".:/bin", ":/bin", "."])("with PATH=%s, spawn never runs a file in the working folder", async (path) => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "ls"), "#!/bin/sh\nexit 42\n", { mode: 0o755 });
  vi.stubEnv("PATH", path);
  onTestFinished(() => vi.unstubAllEnvs());
  const { spawn } = terminalOf();
  const outcome = (options) =>
    spawn("ls", { cwd, ...options }).then(
      (handle) => new Promise((resolve) => handle.onExit(resolve)),
      ({ code }) => code,
    );
  expect(await outcome()).toBe(path === "." ? "invalid" : 0);
  expect(await outcome({ env: { PATH: path } })).toBe(42);
});

test("on Windows a covered line goes to COMSPEC, quoted once, with only absolute folders on PATH", () => {
  const env = { COMSPEC: "C:\\shell.exe", PATH: '.;"C:\\a b";bin;D:\\c', NODEFAULTCURRENTDIRECTORYINEXEPATH: "1" };
  expect(shellLaunch({ word: "cmd.exe", args: ["/d", "/s", "/c", "git status"], env })).toMatchObject({
    file: "C:\\shell.exe",
    args: ["/d", "/s", "/c", '"git status"'],
    env: { PATH: '"C:\\a b";D:\\c' },
  });
});
