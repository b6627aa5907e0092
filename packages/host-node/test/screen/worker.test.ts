import { Worker } from "node:worker_threads";
import { expect, test, vi } from "vitest";
import { retainedBytes } from "../../../../test/support/memory.ts";
import { workerScreens } from "../../src/screen/worker-screens.ts";

test("a question that settles during disposal does not let the process exit before the disposal ends", async () => {
  const screens = workerScreens(() => new URL("data:text/javascript,setInterval(() => {}, 1000)"));
  screens.open(80, 24);
  // Nothing answers, so the question settles when the worker stops.
  using unref = vi.spyOn(Worker.prototype, "unref");
  await screens.dispose();
  await new Promise(setImmediate);
  expect(unref).not.toHaveBeenCalled();
});

test("no thread starts after the shutdown", async () => {
  const script = vi.fn();
  const screens = workerScreens(script, console);
  await screens.dispose();
  await expect(screens.open(80, 24)("read")).rejects.toMatchObject({ code: "closed" });
  expect(script).not.toHaveBeenCalled();
});

test("a question that a lost thread never answered keeps nothing alive", async () => {
  async function loseThread() {
    const logger = { error() {} };
    const screens = workerScreens(() => new URL("data:text/javascript,setInterval(() => {}, 1000)"), logger);
    const question = screens
      .open(
        80,
        24,
      )("read")
      .catch(() => {});
    await Promise.all([question, screens.dispose()]);
    return new WeakRef(logger);
  }
  const logger = await loseThread();
  await expect.poll(() => retainedBytes() && logger.deref() === undefined).toBe(true);
});
