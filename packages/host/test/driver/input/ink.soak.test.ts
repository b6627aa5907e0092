import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { realTerminal, submitToInk } from "../../../../../test/support/real-programs.ts";
import { scale } from "../../../../../test/support/system.ts";

const RUNS = scale(1, 100);
const AT_ONCE = 4;

function loadEveryCore() {
  for (let core = 0; core < availableParallelism(); core++) {
    // It also stops if this process dies.
    const load = spawn("sh", ["-c", "while kill -0 $PPID; do :; done"], { stdio: "ignore" });
    onTestFinished(() => void load.kill("SIGKILL"));
  }
}

test.for([
  ["starts at once", {}],
  ["starts a second late", { startMs: 1000 }],
  ["takes 150 ms to render", { renderMs: 150 }],
  ["shares loaded cores", { isLoaded: true }],
])("a paste and an Enter submit exactly once to an Ink program that %s", async ([name, condition]) => {
  if (condition.isLoaded) loadEveryCore();
  const terminal = realTerminal();
  const texts = Array.from({ length: RUNS }, (_, run) => `run ${run}\nsecond line`);
  const waiting = texts.entries();
  const results = [];
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for (const [run, text] of waiting) results[run] = await submitToInk(terminal, text, condition);
  });
  await Promise.all(lanes);
  expect(results.map(({ submissions }) => submissions)).toEqual(texts.map((text) => [text]));
  const median = results.map(({ ms }) => ms).sort((a, b) => a - b)[RUNS >> 1];
  if (RUNS > 1) console.info(`${name}: median ${Math.round(median)} ms from the written paste to the submission`);
});
