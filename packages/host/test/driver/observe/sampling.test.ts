import { createMockProvider } from "@pstdio/host-mock";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { codeOf, mockSpawn, mockTerminal } from "../../../../../test/support/driving.ts";
import { MS } from "../../../src/driver/durations.ts";
import { Emulator } from "../../../src/screen/emulator.ts";

/** A program that the kernel shows asleep, and the times at which it was probed. */
async function probedProgram(options) {
  const { guest, terminal } = mockTerminal();
  const [device, probedAt] = [createMockProvider({ observable: false }), []];
  async function probe() {
    probedAt.push(performance.now());
    return { reading: "no", isRunning: false };
  }
  guest.bind({ ...device, open: async (...args) => ({ ...(await device.open(...args)), probe }) });
  return { handle: await terminal.spawn("prog", options), channel: device.channels[0], probedAt };
}

function repeat(act) {
  const timer = setInterval(act, 5);
  onTestFinished(() => clearInterval(timer));
}

/** The time that the next `count` gaps between probes take. A slow machine can only make it longer. */
async function timeOfGaps(probedAt, count) {
  const first = probedAt.length;
  await expect.poll(() => probedAt.length).toBeGreaterThan(first + count);
  return probedAt[first + count] - probedAt[first];
}

describe("the kernel is sampled sparingly", () => {
  test("for a watcher, while a person types", async () => {
    const { handle, probedAt } = await probedProgram();
    await new Promise((resolve) => handle.onStateChange(resolve));
    repeat(() => handle.write("a").catch(() => {}));
    expect(await timeOfGaps(probedAt, 10)).toBeGreaterThan(7 * MS.frame);
  });

  test("for many waits for stillness", async () => {
    const { handle, probedAt } = await probedProgram();
    await handle.waitFor({ quietMs: 10 * MS.frame });
    for (let count = 0; count < 20; count++) {
      handle.waitFor({ quietMs: 20_000 }).catch(() => {});
      await handle.isWaitingForInput();
      await handle.waitFor({ quietMs: count % 3 });
    }
    expect(await timeOfGaps(probedAt, 10)).toBeGreaterThan(7 * MS.frame);
  });
});

test("a huge screen that keeps changing leaves its thread free between two summaries", async () => {
  const { inSteps } = Emulator.prototype;
  const spans = [];
  const spy = vi.spyOn(Emulator.prototype, "inSteps").mockImplementation(function* (method, args) {
    const [from, made] = [performance.now(), yield* inSteps.call(this, method, args)];
    if (method === "summary" || made?.summary) spans.push({ from, to: performance.now() });
    return made;
  });
  onTestFinished(() => spy.mockRestore());
  const { handle, channel } = await probedProgram({ cols: 1000, rows: 500 });
  handle.waitFor({ input: true }).catch(() => {});
  // Each dot waits for the one before to be drawn. On a slow machine, a backlog would otherwise hold the summaries up.
  while (spans.length <= 4) {
    await channel.emit(".");
    await handle.modes();
  }
  // A verdict that output has overtaken is taken again at once, so not every gap is a rest.
  const gaps = spans.slice(1, 5).map(({ from }, at) => from - spans[at].to);
  expect(Math.max(...gaps)).toBeGreaterThan(400);
});

test("a screen that scrolls is not still, even if every line is the same", async () => {
  const { handle, channel } = await mockSpawn({ rows: 5 });
  await channel.emit("same\r\n".repeat(10));
  const waiting = handle.waitFor({ quietMs: 400 });
  await handle.waitFor({ quietMs: 200 });
  const scrolledAt = performance.now();
  const hadEnded = await Promise.race([waiting.then(() => true), channel.emit("same\r\n").then(() => false)]);
  await waiting;
  expect(hadEnded || performance.now() - scrolledAt >= 400).toBe(true);
});

test.for([{}, { clock: "manual" }])(
  "turns, waits and watchers on a mock with %j go on under fake timers",
  async (options) => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const { handle, channel } = await mockSpawn({}, options);
    channel.onInput((text) => void channel.emit(text === "\r" ? "\r\nplum\r\n" : text));
    expect((await handle.submit("fruit")).text).toContain("plum");
    expect(await codeOf(handle.waitFor({ quietMs: 20 }))).toBe("ok");
    await new Promise((resolve) =>
      handle.onStateChange(({ waiting }) => (waiting ? channel.setBusy(true) : resolve())),
    );
  },
);
