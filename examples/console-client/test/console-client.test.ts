import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const run = (...args) =>
  promisify(execFile)(process.execPath, ["main.js", ...args], { cwd: new URL("..", import.meta.url) });

test("the app resizes a console, sends a line and reads to the end", async () => {
  expect((await run()).stdout).toContain("A console, sized 30 100");
});
