import { createPeer, memoryPair, receiveStream, sendStream } from "@pstdio/rpc";
import { afterEach, expect, test, vi } from "vitest";

const options = { id: "s", window: 4096 };

function open({ stalled = false, senderOptions = {} } = {}) {
  const [a, b] = memoryPair().map((transport) => createPeer(transport));
  b.handle("ping", () => {});
  const seen = [];
  const gate = {};
  const resumed = new Promise((resolve) => (gate.resolve = resolve));
  const cancel = receiveStream(b, options, {
    data: (chunk) => seen.push(chunk) && stalled && resumed,
    event: (event) => seen.push(event),
    end: (value) => seen.push({ end: value }),
    fail: (error) => seen.push({ fail: error.message }),
  });
  const sender = sendStream(a, { ...options, ...senderOptions });
  const summary = () => seen.map((item) => item.length ?? item);
  return { a, b, sender, seen, summary, cancel, resume: gate.resolve, roundTrip: () => a.call("ping") };
}

afterEach(() => vi.useRealTimers());

test("a lone chunk leaves at once, with no timer", async () => {
  vi.useFakeTimers();
  const { sender, summary, roundTrip } = open();
  void sender.write(Uint8Array.of(1));
  await roundTrip();
  expect([summary(), vi.getTimerCount()]).toEqual([[1], 0]);
});

test("the sender waits for credit, and joins the small chunks that queue up", async () => {
  const { sender, summary, resume, roundTrip } = open({ stalled: true });
  await sender.write(new Uint8Array(4096));
  for (let n = 0; n < 100; n++) await sender.write(Uint8Array.of(n));
  sender.end();
  await roundTrip();
  expect(summary()).toEqual([4096]);
  resume();
  await expect.poll(summary).toEqual([4096, 100, { end: null }]);
});

test("a writer is held back once a batch has queued, and may reuse its array", async () => {
  const { sender, seen, resume, roundTrip } = open({ stalled: true });
  const bytes = new Uint8Array(100_000).fill(1);
  const written = vi.fn();
  sender.write(bytes).then(written);
  bytes.fill(2);
  await roundTrip();
  expect(written).not.toHaveBeenCalled();
  resume();
  await expect.poll(() => Buffer.concat(seen).equals(Buffer.alloc(100_000, 1))).toBe(true);
  expect(written).toHaveBeenCalled();
});

test("events keep their place among the bytes, and the latest waiting one of a kind wins", async () => {
  const { sender, summary, roundTrip } = open({ senderOptions: { held: true } });
  sender.post({ kind: "size", n: 1 });
  await sender.write(new Uint8Array(5));
  for (const n of [2, 3]) sender.post({ kind: "size", n });
  await sender.write(new Uint8Array(6));
  sender.fail(new Error("broke"));
  await roundTrip();
  expect(summary()).toEqual([]);
  sender.start();
  await roundTrip();
  expect(summary()).toEqual([{ kind: "size", n: 1 }, 5, { kind: "size", n: 3 }, 6, { fail: "broke" }]);
});

test("a sender that overruns its credit fails that stream alone", async () => {
  const { sender, summary, roundTrip } = open({ stalled: true, senderOptions: { window: 1e6 } });
  await sender.write(new Uint8Array(4096));
  await sender.write(new Uint8Array(1));
  await roundTrip();
  expect(summary()).toEqual([4096, { fail: expect.stringMatching(/overran its credit/) }]);
  expect(sender.signal.aborted).toBe(true);
  await expect(roundTrip()).resolves.toBe(null);
});

test.each(["cancel", "close"])("a %s frees a waiting writer", async (how) => {
  const { b, sender, cancel, seen } = open({ stalled: true });
  const waiting = sender.write(new Uint8Array(200_000));
  if (how === "cancel") cancel();
  else b.close(new Error("gone"));
  await waiting;
  expect(sender.signal.aborted).toBe(true);
  expect(seen).toEqual(how === "cancel" ? [] : [{ fail: "gone" }]);
});
