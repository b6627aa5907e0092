import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished, test } from "vitest";
import { startOnPipes } from "../../src/platform/windows-pipe.ts";
import { startBuiltHost } from "../support/built-host.ts";
import { isRunning, killAfterTest, pidIn, tempFolder } from "../support/local-sessions.ts";

const AFTER_GO = "until [ -e go ]; do sleep 0.02; done";

function exec(line, options) {
  const terminal = localTerminal();
  onTestFinished(() => terminal.dispose());
  return terminal.exec(line, options);
}

async function expectSaved(cwd) {
  writeFileSync(join(cwd, "go"), "");
  await expect.poll(() => existsSync(join(cwd, "f")) && readFileSync(join(cwd, "f"), "utf8")).toBe("saved\n");
}

test.for([
  ["(sleep 1; echo log; echo saved > f) &", {}],
  [`(${AFTER_GO}; echo log >&2 && echo saved > f) &`, { stderr: "separate" }],
  [`(${AFTER_GO}; head -c 5000000 /dev/zero && echo saved > f) &`, {}],
])("the background child of %j outlives its late output, which is discarded", async ([line, options]) => {
  const cwd = tempFolder();
  expect(await exec(line, { cwd, ...options })).toMatchObject({ output: "", exitCode: 0 });
  await expectSaved(cwd);
});

test("a background child can still write after the host has exited", async () => {
  const cwd = tempFolder();
  const { done } = startBuiltHost(`
    const { localTerminal } = await import("@pstdio/host-node");
    await localTerminal().exec("(${AFTER_GO}; echo log; echo saved > f) &", { cwd: ${JSON.stringify(cwd)} });`);
  await done;
  await expectSaved(cwd);
});

test("an endless flood in the background is ended", async () => {
  const cwd = tempFolder();
  await exec("yes & echo $! > pid", { cwd });
  const pid = await pidIn(join(cwd, "pid"));
  killAfterTest(pid);
  await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
});

test("the way that Windows starts a command gives input, a separate stderr and room for late output", async () => {
  const cwd = tempFolder();
  const args = ["-c", `cat; echo err >&2; (${AFTER_GO}; echo log; echo saved > f) &`];
  const launch = { word: "sh", file: "/bin/sh", program: "sh", args, cwd, env: { PATH: process.env.PATH } };
  const program = await startOnPipes(launch, () => false, ["stdin", "stderr"]);
  await program.write(Buffer.from("in"));
  program.endInput();
  const textOf = async (stream) => Buffer.concat(await stream.toArray()).toString();
  expect(await Promise.all([program.output, program.stderr].map(textOf))).toEqual(["in", "err\n"]);
  await expectSaved(cwd);
});
