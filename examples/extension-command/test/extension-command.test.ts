import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const run = (...args) =>
  promisify(execFile)(process.execPath, ["main.js", ...args], { cwd: new URL("..", import.meta.url) });

test("the program runs on a terminal of the size that the command asked for", async () => {
  expect((await run()).stdout).toMatch(/columns: .*100.*Ended with 0/s);
});

test("a missing program is named", async () => {
  await expect(run("no-such-program")).rejects.toMatchObject({ stderr: expect.stringContaining("no-such-program") });
});
