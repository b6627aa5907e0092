import { createPeer, memoryPair, receiveStream, sendStream } from "@pstdio/rpc";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const window = 256 * 1024;
const options = { id: "s", window };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A writer that never stops, on a simulated link, to a reader that takes so many bytes a millisecond. */
function flood(conditions) {
  const [near, far] = memoryPair({ latencyMs: 1 });
  let sentAt = 0;
  const send = (message) => {
    sentAt = Math.max(sentAt, performance.now() + (conditions.extraMs?.() ?? 0));
    setTimeout(far.send, sentAt - performance.now(), message);
  };
  const bytes = { arrived: 0, consumed: 0 };
  let freeAt = 0;
  receiveStream(createPeer({ ...far, send }), options, {
    async data({ length }) {
      bytes.arrived += length;
      freeAt = Math.max(freeAt, performance.now()) + length / conditions.bytesPerMs;
      await new Promise((resolve) => setTimeout(resolve, freeAt - performance.now()));
      bytes.consumed += length;
    },
    end() {},
    fail() {},
  });
  const sender = sendStream(createPeer(near), options);
  void (async () => {
    while (!sender.signal.aborted) await sender.write(new Uint8Array(16_384));
  })();
  return {
    queued: () => bytes.arrived - bytes.consumed,
    async bytesPerMs() {
      const before = bytes.consumed;
      await vi.advanceTimersByTimeAsync(1000);
      return (bytes.consumed - before) / 1000;
    },
  };
}

test.each([500, 5000])("a reader of %i bytes a millisecond is kept busy, with little queued", async (bytesPerMs) => {
  const stream = flood({ bytesPerMs });
  await vi.advanceTimersByTimeAsync(2000);
  expect(await stream.bytesPerMs()).toBeGreaterThan(0.95 * bytesPerMs);
  expect(stream.queued()).toBeLessThanOrEqual(0.55 * window);
});

test.each([
  ["is long", () => 48],
  ["becomes long", () => (performance.now() < 200 ? 10 : 48)],
  ["jitters", () => 38 + 10 * Math.sin(performance.now())],
])("a link that %s gets the whole window", async (_, extraMs) => {
  const stream = flood({ bytesPerMs: Infinity, extraMs });
  await vi.advanceTimersByTimeAsync(1500);
  expect(await stream.bytesPerMs()).toBeGreaterThan((0.9 * window) / 50);
});
