import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { keeperOf } from "../run-cli.ts";
import { bin, sessionCli } from "../session-cli.ts";

test("a short command loads a host only for a session that the keeper is not running", async () => {
  const { output, stateDir } = sessionCli();
  async function traced(command, ...args) {
    const words = [bin, command, "--state-dir", stateDir, ...args];
    const env = { ...process.env, NODE_DEBUG: "esm" };
    const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { env, maxBuffer: 2 ** 26 });
    return { stdout, hasHost: /\bhosts-\w+\.js/.test(stderr) };
  }
  const id = (await output("new", "--name", "cat", "cat")).trim();
  await output("new", "--name", "over", "echo", "done");
  await output("wait", "over", "--exit");

  expect(await traced("type", "cat", "hello")).toEqual({ stdout: "", hasHost: false });
  await output("wait", "cat", "--text", "hello");
  expect(await traced("screen", id)).toEqual({ stdout: "hello\n", hasHost: false });
  expect(await traced("screen", "over")).toEqual({ stdout: "done\n", hasHost: true });
});

test("screen shows a session that has ended while the keeper is stopped", async () => {
  const { output, stateDir } = sessionCli();
  await output("new", "cat");
  const id = (await output("new", "echo", "done")).trim();
  await output("wait", id, "--exit");
  const keeper = keeperOf(stateDir);
  process.kill(keeper, "SIGSTOP");
  try {
    expect(await output("screen", id)).toBe("done\n");
  } finally {
    process.kill(keeper, "SIGCONT");
  }
});
