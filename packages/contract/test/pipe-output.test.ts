import { pipeOutput } from "@pstdio/contract";
import { expect, test } from "vitest";

function slowOutput() {
  const chunks = [];
  const acks = [];
  return { chunks, acks, write: (chunk) => new Promise((ack) => chunks.push(chunk.length) && acks.push(ack)) };
}

test("sends a lone read at once, joins those that wait, and then stops reading", async () => {
  let reads = 0;
  async function* source() {
    for (; reads < 100; reads++) yield new Uint8Array(1024);
  }
  const output = slowOutput();
  const done = pipeOutput(source(), output);
  await expect.poll(() => reads).toBe(64);
  expect(output.chunks).toEqual([1024]);
  output.acks[0]();
  await expect.poll(() => reads).toBe(100);
  output.acks[1]();
  await expect.poll(() => output.chunks).toEqual([1024, 65_536, 35_840]);
  output.acks[2]();
  await done;
});

test("splits a large read, skips an empty one, and delivers what came before a failure", async () => {
  async function* source() {
    yield new Uint8Array(0);
    yield new Uint8Array(150_000);
    throw new Error("unplugged");
  }
  const chunks = [];
  await expect(pipeOutput(source(), { write: async (chunk) => chunks.push(chunk.length) })).rejects.toThrow(
    "unplugged",
  );
  expect(chunks).toEqual([65_536, 65_536, 18_928]);
});
