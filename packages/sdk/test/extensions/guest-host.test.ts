import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { expect, test } from "vitest";
import { opened } from "../../../../test/support/bridges.ts";

test("a refused resize goes to onError, and an unknown signal is invalid", async () => {
  const { session, log, channel } = await opened();
  session.resize(0, 0);
  await expect(session.kill("SIGNOPE")).rejects.toMatchObject({ code: "invalid" });
  expect(log).toEqual(["cols must be an integer from 1 to 1000, got 0"]);
  expect(channel.signals).toEqual([]);
});

test("a lost connection is an error and then an exit", async () => {
  const { guest, exit, log } = await opened();
  guest.peer.close(new Error("link down"));
  expect([await exit, log]).toEqual([{ code: null, signal: null }, ["link down"]]);
});

test("a write larger than a message arrives whole, ahead of the input after it", async () => {
  const { session, channel, log } = await opened();
  const order = [];
  channel.onResize(() => order.push(channel.input.length));
  session.write("é".repeat(3_000_000));
  session.resize(10, 10);
  session.write("!");
  await expect.poll(() => channel.input.length).toBe(3_000_001);
  expect([channel.input === `${"é".repeat(3_000_000)}!`, order, log]).toEqual([true, [3_000_000], []]);
});

test("input past the cap is an error, not a silent drop", async () => {
  const { session, channel, log } = await opened();
  channel.onInput(() => new Promise(() => {}));
  session.write(new Uint8Array(MAX_QUEUED_INPUT_BYTES + 1));
  session.write(new Uint8Array(MAX_QUEUED_INPUT_BYTES));
  session.write("x");
  await expect
    .poll(() => log)
    .toEqual([expect.stringMatching(/A write may be at most/), expect.stringMatching(/Too much input/)]);
});

test("input and kill that come after the exit are no error", async () => {
  const { session, channel, exit, log } = await opened();
  channel.exit(0);
  await exit;
  session.write("x");
  session.resize(1, 1);
  await session.kill();
  expect(log).toEqual([]);
});
