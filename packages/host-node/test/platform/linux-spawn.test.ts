import { readdirSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { posixCalls } from "../../src/platform/libc.ts";
import { posixSpawnStarter } from "../../src/platform/linux-spawn.ts";
import { nodePtyStarter } from "../../src/platform/node-pty.ts";
import { linuxProcesses } from "../../src/platform/process-table.ts";
import { terminalInput } from "../../src/platform/terminal-input.ts";
import { unixPlatform } from "../../src/platform/unix.ts";
import { planLaunch } from "../../src/pty/launch.ts";
import { unlessMissing } from "../../src/state/missing.ts";
import { sh, size, stateOf, tempFolder } from "../support/local-sessions.ts";

const forking = nodePtyStarter();
const spawning = posixSpawnStarter();

async function start(starter, request) {
  const system = { starter, calls: posixCalls(), processes: linuxProcesses(), input: terminalInput("linux") };
  const platform = unixPlatform(system);
  return platform.start(await planLaunch({ ...size, ...request }, { allow: [] }, platform));
}

async function outcome(starter, request) {
  const pty = await start(starter, request);
  return { output: await text(pty.output), exit: await pty.exit };
}

/** This process's descriptors for terminals. Others may close while they are being listed. */
const terminals = () =>
  readdirSync("/proc/self/fd").filter((fd) =>
    /ptmx|pts/.test(unlessMissing(() => readlinkSync(`/proc/self/fd/${fd}`))),
  );

test.skipIf(!spawning).for([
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
  const spawned = await outcome(spawning, request);
  expect(spawned.output).not.toBe("");
  expect(spawned).toEqual(await outcome(forking, request));
});

test.skipIf(!spawning)("leaves no descriptor open, whether or not a script starts", async () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "bare"), "echo ran $1", { mode: 0o755 });
  writeFileSync(join(cwd, "lost"), "#!/no/such/shell\n", { mode: 0o755 });
  const before = terminals().length;
  expect((await outcome(spawning, { cwd, command: ["./bare", "here"] })).output).toBe("ran here\r\n");
  await expect(outcome(spawning, { cwd, command: ["./lost"] })).rejects.toThrow("interpreter");
  await expect.poll(() => terminals().length).toBeLessThanOrEqual(before);
});

test("a host that cannot turn its event loop, as at its exit, still sees that a program has ended", async () => {
  const pty = await start(spawning ?? forking, { command: ["sleep", "1000"] });
  expect(pty.isAlive()).toBe(true);
  pty.kill("SIGKILL");
  while (!["Z", "X", undefined].includes(stateOf(pty.pid)));
  expect(pty.isAlive()).toBe(false);
  expect(await pty.exit).toEqual({ code: null, signal: "SIGKILL" });
});
