import { createConsoleClient } from "@pstdio/console-client";
import { MAX_CONSOLES } from "@pstdio/contract";
import { createMockHost, createMockProvider } from "@pstdio/host-mock";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scale } from "../../../../../test/support/system.ts";

const weights = {
  open: 12,
  openMany: 2,
  read: 14,
  write: 10,
  emit: 14,
  resize: 3,
  abort: 3,
  close: 3,
  rebind: 1,
  exit: 1,
  break: 1,
  flood: 1,
  fail: 3,
  hold: 4,
  release: 4,
};
const step = fc.record({
  kind: fc.constantFrom(...Object.entries(weights).flatMap(([kind, weight]) => Array(weight).fill(kind))),
  window: fc.nat(1),
  pick: fc.nat(1000),
  length: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 140_000 })),
  turns: fc.nat(40),
});

const pattern = Uint8Array.from({ length: 200_000 }, (_, at) => at % 251);
/** The bytes at `offset` of an endless stream, in which any loss or swap shows. */
const streamAt = (offset, length) => pattern.subarray(offset % 251, (offset % 251) + length);
const isStream = (chunks) => Buffer.concat(chunks).every((byte, at) => byte === at % 251);
const sum = (chunks) => chunks.reduce((total, { length }) => total + length, 0);

async function play(steps) {
  const mock = createMockHost({ clock: "manual" });
  const [calls, holds, controllers, lines] = [[], [], [], []];
  let [serial, peak] = [0, 0];
  const windows = [0, 1].map(() => {
    const guest = mock.connect({ appId: "app", capabilities: ["system.console"] });
    const device = createMockProvider();
    device.program("shell", () => (peak = Math.max(peak, device.stillOpen().length)));
    guest.bind(device);
    return { guest, device, client: createConsoleClient(guest.peer) };
  });
  const track = (start) => {
    const controller = new AbortController();
    controllers.push(controller);
    const refusal = (error) => expect(["closed", "aborted", "busy", "failed"]).toContain(error.code);
    calls.push(start(controller.signal).catch(refusal));
  };
  const open = ({ client, device }) =>
    track(async (signal) => {
      // The size says which channel is whose.
      const size = { cols: 2 + (serial % 400), rows: 2 + Math.floor(serial++ / 400) };
      const line = await client.console.open({ binding: (await client.environment.get()).binding, ...size }, signal);
      const channel = device.channels.find(({ request }) => request.cols === size.cols && request.rows === size.rows);
      lines.push({ line, channel, read: [], emitted: 0, written: 0, isWriting: false });
    });

  for (const { kind, window, pick, length, turns } of steps) {
    const { guest, device } = windows[window];
    const operation = ["open", "write", "resize", "close"][pick % 4];
    const it = lines[pick % lines.length];
    if (kind === "open" || kind === "openMany")
      for (let n = kind === "open" ? 1 : 12; n > 0; n--) open(windows[window]);
    else if (kind === "abort") controllers.at(-1 - (pick % 5))?.abort();
    else if (kind === "rebind") guest.bind(device);
    else if (kind === "fail") device.failNext(operation);
    else if (kind === "hold") holds.push(device.holdNext(operation));
    else if (kind === "release") holds[pick % holds.length]?.release();
    else if (!it) continue;
    else if (kind === "read") track(async (signal) => it.read.push((await it.line.read(signal)) ?? new Uint8Array()));
    else if (kind === "resize") track((signal) => it.line.resize(9, 9, signal));
    else if (kind === "close") track(() => it.line.close());
    else if (kind === "break") it.channel.fail(new Error("broke"));
    else if (kind === "flood") void it.channel.emitRaw(new Uint8Array(0));
    else if (kind === "exit") {
      it.channel.exit();
      it.hasExited = true;
    } else if (kind === "emit" && !it.hasExited) {
      void it.channel.emit(streamAt(it.emitted, length));
      it.emitted += length;
    } else if (kind === "write" && !it.isWriting) {
      track(async (signal) => {
        it.isWriting = true;
        await it.line.write(streamAt(it.written, length), signal);
        it.written += length;
        it.isWriting = false;
      });
      // A second write while that one is under way must never reach the device.
      if (pick % 2) track(() => it.line.write(new Uint8Array(length).fill(255)));
    }
    for (let turn = 0; turn < turns; turn++) await null;
    if (turns % 4 === 0) await new Promise(setImmediate);
  }

  for (const hold of holds) hold.release();
  await new Promise(setImmediate);
  for (const { device } of windows) for (const channel of device.channels) channel.exit();
  for (const it of lines) {
    const ended = await (async () => {
      await new Promise(setImmediate);
      for await (const chunk of it.line) it.read.push(chunk);
      return true;
    })().catch(() => false);
    expect(isStream(it.read) && isStream(it.channel.writes)).toBe(true);
    expect(sum(it.channel.writes)).toBeGreaterThanOrEqual(it.written);
    if (ended) expect(sum(it.read)).toBe(it.emitted);
  }
  await mock.dispose();
  // A call that hangs fails the test here, by its timeout.
  await Promise.all(calls);
  expect(peak).toBeLessThanOrEqual(MAX_CONSOLES);
  for (const { device } of windows) expect(device.channels.filter(({ closeCalls }) => closeCalls !== 1)).toEqual([]);
  return peak;
}

test("random calls and faults from two windows lose no byte, hang no call and leak no channel", async () => {
  const peaks = [];
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 30, maxLength: 150, size: "max" }),
    async (steps) => void peaks.push(await play(steps)),
  );
  await fc.assert(property, { seed: 3, numRuns: scale(60, 2000) });
  expect(peaks).toContain(MAX_CONSOLES);
});
