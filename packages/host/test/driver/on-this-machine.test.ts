import { execFile } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { localTerminal } from "@pstdio/host-node";
import { expect, onTestFinished, test, vi } from "vitest";
import { exitOf } from "../../../../test/support/driving.ts";

test("a missing program or folder rejects, and the message names it", async () => {
  await using terminal = localTerminal();
  await expect(terminal.spawn("no-such-program")).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("no-such-program"),
  });
  await expect(terminal.spawn("sh", { cwd: "/no/such/folder" })).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("/no/such/folder"),
  });
});

test("a resize and a write that are not awaited reach a real program in order", async () => {
  await using terminal = localTerminal();
  const shell = await terminal.spawn("sh");
  shell.resize(100, 30);
  shell.write("stty size; exit 4\n");
  expect([await exitOf(shell), await shell.getOutput()]).toEqual([4, expect.stringContaining("30 100")]);
});

test("disposing a local terminal leaves no process", async () => {
  const terminal = localTerminal();
  const program = await terminal.spawn("sh", { args: ["-c", 'trap "" HUP; echo $$; exec sleep 1000'] });
  await expect.poll(program.getOutput).toMatch(/\d+\r\n/);
  const pid = Number(await program.getOutput());
  await terminal.dispose();
  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

test("a coding agent is found on PATH and given its flags", async () => {
  const folder = mkdtempSync(join(tmpdir(), "agent-"));
  vi.stubEnv("PATH", folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  writeFileSync(join(folder, "claude"), "#!/bin/sh\nprintf '<%s>' \"$@\"\n");
  chmodSync(join(folder, "claude"), 0o755);
  await using terminal = localTerminal();
  const agent = await terminal.spawnCodingAgent("claude", { extraArgs: ["a b"] });
  await exitOf(agent);
  expect(await agent.getOutput()).toBe('<--permission-mode><acceptEdits><--settings><{"tui":"default"}><a b>');
});

test.each([
  ["module", 'await import("@pstdio/host-node")'],
  ["commonjs", 'require("@pstdio/host-node")'],
])("a %s script reads a screen after the exit, and then ends by itself", async (type, load) => {
  const source = `(async () => {
    const program = await (${load}).localTerminal().spawn("echo", { args: ["hi"] });
    await new Promise((resolve) => program.onExit(resolve));
    console.log((await program.getScreen()).lines[0]);
  })()`;
  const { stdout } = await promisify(execFile)(process.execPath, [`--input-type=${type}`, "-e", source]);
  expect(stdout).toBe("hi\n");
});

test("output built to be costly does not keep another session's screen waiting for it", async () => {
  await using terminal = localTerminal();
  const quiet = await terminal.spawn("cat");
  // Every two bytes reset a large screen, and the whole fits in one chunk.
  const script =
    'process.stdout.write("begun\\n"); process.stdin.once("data", () => process.stdout.write("\\x1bc".repeat(2000) + "over"))';
  const costly = await terminal.spawn(process.execPath, { args: ["-e", script], cols: 500, rows: 200 });
  await costly.waitFor({ text: "begun" });
  await costly.write("\n");
  await expect.poll(costly.getOutput).toContain("over");
  const order = [];
  const ask = (handle, name) => handle.getScreen().then(() => order.push(name));
  await Promise.all([ask(costly, "costly"), ask(quiet, "quiet")]);
  expect(order).toEqual(["quiet", "costly"]);
});
