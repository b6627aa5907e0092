import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const run = (...args) =>
  promisify(execFile)(process.execPath, ["main.js", ...args], { cwd: new URL("..", import.meta.url) });

test("the two halves run a shell over a channel that passes only JSON", async () => {
  expect((await run()).stdout).toContain("A shell over postMessage, sized 30 100");
});
