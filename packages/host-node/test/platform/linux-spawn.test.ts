import { readdirSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { posixCalls } from "../../src/platform/libc.ts";
import { withPosixSpawn } from "../../src/platform/linux-spawn.ts";
import { loadNativePty } from "../../src/platform/node-pty.ts";
import { linuxProcesses } from "../../src/platform/process-table.ts";
import { terminalInput } from "../../src/platform/terminal-input.ts";
import { unixPlatform } from "../../src/platform/unix.ts";
import { planLaunch } from "../../src/pty/launch.ts";
import { unlessMissing } from "../../src/state/missing.ts";
import { sh, size, stateOf, tempFolder } from "../support/local-sessions.ts";

const forking = loadNativePty();
const hasPosixSpawn = withPosixSpawn(forking) !== forking;

async function start(native, request) {
  const system = { native, calls: posixCalls(), processes: linuxProcesses(), input: terminalInput("linux") };
  const platform = unixPlatform(system);
  return platform.start(await planLaunch({ ...size, ...request }, { allow: [] }, platform));
}

async function outcome(native, request) {
  const pty = await start(native, request);
  return { output: await text(pty.output), exit: await pty.exit };
}

/** This process's descriptors for terminals and exits. Others may close while they are being listed. */
const terminals = () =>
  readdirSync("/proc/self/fd").filter((fd) =>
    /ptmx|pts|pidfd/.test(unlessMissing(() => readlinkSync(`/proc/self/fd/${fd}`))),
  );

test.skipIf(!hasPosixSpawn).for([
  // node-pty sets the two spare line endings to a byte that is never in UTF-8, and the kernel leaves them unset.
  ["terminal's modes and size", "stty eol undef eol2 undef; stty -a"],
  ["signal handling", "grep '^Sig[BI]' /proc/self/status"],
  ["descriptors", 'ls /proc/self/fd; echo "non-blocking: $(($(grep flags /proc/self/fdinfo/0 | cut -f2) & 04000))"'],
  ["session and controlling terminal", 'set -- $(cat /proc/$$/stat); [ "$5 $6 $8" = "$$ $$ $$" ] && echo ok >/dev/tty'],
  ["name, folder and variables", 'echo "$0 $(pwd -P) $WORD"'],
  ["exit code", "echo bye; exit 213"],
  ["fatal signal", "echo bye; ulimit -c 0; kill -SEGV $$"],
])("posix_spawn gives a program the same %s as fork does", async ([, script]) => {
  const request = { command: sh(script), cwd: tempFolder(), env: { WORD: "日本 = 語" } };
  const fork = vi.fn(forking.fork);
  const spawned = await outcome(withPosixSpawn({ ...forking, fork }), request);
  expect(fork).not.toHaveBeenCalled();
  expect(spawned.output).not.toBe("");
  expect(spawned).toEqual(await outcome(forking, request));
});

test.for([
  ["no #! line", "echo ran $1", "ran here\r\n", 0],
  ["an interpreter that is missing", "#!/no/such/shell\n", expect.stringContaining("No such file"), 1],
])("starts a script with %s, and leaves no descriptor open", async ([, script, output, code]) => {
  const file = join(tempFolder(), "script");
  writeFileSync(file, script, { mode: 0o755 });
  const before = terminals().length;
  expect(await outcome(withPosixSpawn(forking), { command: [file, "here"] })).toEqual({
    output,
    exit: { code, signal: null },
  });
  await expect.poll(() => terminals().length).toBeLessThanOrEqual(before);
});

test("a host that cannot turn its event loop, as at its exit, still sees that a program has ended", async () => {
  const pty = await start(withPosixSpawn(forking), { command: ["sleep", "1000"] });
  expect(pty.isAlive()).toBe(true);
  pty.kill("SIGKILL");
  while (!["Z", "X", undefined].includes(stateOf(pty.pid)));
  expect(pty.isAlive()).toBe(false);
  expect(await pty.exit).toEqual({ code: null, signal: "SIGKILL" });
});
