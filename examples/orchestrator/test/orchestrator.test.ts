import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const run = (...args) =>
  promisify(execFile)(process.execPath, ["main.js", ...args], { cwd: new URL("..", import.meta.url) });

test("the orchestrator answers the menu, and gets the text of a turn", async () => {
  expect((await run()).stdout).toBe(
    "It asks: How should I answer? (Whisper, Shout)\nChose: Shout\nIt answers: HELLO THERE\n",
  );
});
