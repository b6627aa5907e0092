import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { tempFolder } from "../../packages/host-node/test/support/local-sessions.ts";
import { run } from "../support/installs.ts";
import { systemProgram } from "../support/system.ts";
import { debianPackage } from "./install.ts";

const python = systemProgram("python3");

let runsc;
beforeAll(async () => {
  runsc = join(await debianPackage("runsc"), "usr/bin/runsc");
});

/** Runs a command in a sandbox that has no network, and sees this machine's files without changing them. */
async function underGvisor(...command) {
  const flags = ["--root", tempFolder(), "--network=none", "--ignore-cgroups"];
  if (process.getuid() !== 0) flags.push("--rootless");
  return (await run("/", runsc, ...flags, "do", ...command)).stdout;
}

async function takeTurn(method, text, ...command) {
  const script = fileURLToPath(new URL("gvisor.mjs", import.meta.url));
  return JSON.parse(await underGvisor(process.execPath, script, method, text, ...command));
}

test("gVisor does not tell which system call a process is in", async () => {
  expect(await underGvisor("cat", "/proc/self/stat")).toContain("(cat)");
  await expect(underGvisor("cat", "/proc/self/syscall")).rejects.toThrow("No such file");
});

test("run gives a command's output in Bash", async () => {
  expect(await takeTurn("run", "echo hi", "bash")).toMatchObject({ output: "hi", exitCode: 0 });
});

test.skipIf(!python)("submit gives an answer in Python's REPL", async () => {
  expect(await takeTurn("submit", "6*7", python, "-q")).toEqual(expect.objectContaining({ text: "42" }));
});
