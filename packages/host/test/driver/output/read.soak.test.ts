import fc from "fast-check";
import { expect, test } from "vitest";
import { exitOf, mockSpawn } from "../../../../../test/support/driving.ts";
import { retainedBytes } from "../../../../../test/support/memory.ts";
import { scale } from "../../../../../test/support/system.ts";
import { grant, hostOn, stateFolder } from "../../../../host-node/test/support/background.ts";

const MiB = 2 ** 20;

async function pagesOf(handle, maxChars) {
  const pages = [await handle.read({ maxChars })];
  while (pages.at(-1).truncated) pages.push(await handle.read({ since: pages.at(-1).seq, maxChars }));
  return pages.map(({ text }) => text);
}

test("reads what a person would have read, and then only what is new", async () => {
  const { handle, channel } = await mockSpawn({ cols: 10, rows: 3 });
  await channel.emit("\x1b[31mred\x1b[m\r\n10%\r100%\r\na line that wraps\r\n\x1b[?1049hpager\x1b[?1049l$ ");
  const first = await handle.read();
  expect(first).toEqual({ text: "red\n100%\na line that wraps\n$ ", seq: expect.any(Number) });
  expect(await handle.read({ since: first.seq })).toEqual({ text: "", seq: first.seq });
  await channel.emit("ls\r\n");
  expect((await handle.read({ since: first.seq })).text).toBe("ls\n");
  await expect(handle.read({ maxChars: 0 })).rejects.toMatchObject({ code: "invalid" });
});

test("pages of any size add up to the whole", async () => {
  const line = fc.array(fc.constantFrom("a", "word", "漢", "😀", "é", "x".repeat(30)), { maxLength: 6 });
  const lines = fc.array(
    line.map((parts) => parts.join("")),
    { maxLength: 30 },
  );
  const property = fc.asyncProperty(lines, fc.integer({ min: 4, max: 200 }), async (lines, maxChars) => {
    const { handle, channel } = await mockSpawn({ cols: 20, rows: 4 });
    await channel.emit(lines.map((text) => `\x1b[1m${text}\x1b[m\r\n`).join(""));
    const pages = await pagesOf(handle, maxChars);
    expect(pages.join("")).toBe(lines.map((text) => `${text}\n`).join(""));
    expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(maxChars);
  });
  await fc.assert(property, { seed: 15, numRuns: scale(25, 1000) });
});

test("text that is longer or shorter than its bytes is paged whole", async () => {
  const { handle, channel } = await mockSpawn();
  const numbers = Array.from({ length: 300 }, (_, number) => number);
  await channel.emit(`${numbers.map((number) => `\rprogress ${number}%`).join("")}\r\n`);
  await channel.emit(numbers.map((number) => `a\x1b[60Cb${number}\r\n`).join(""));
  const pages = await pagesOf(handle, 1000);
  expect(pages.join("")).toBe(`progress 299%\n${numbers.map((number) => `a${" ".repeat(60)}b${number}\n`).join("")}`);
  expect(Math.max(...pages.map(({ length }) => length))).toBeLessThanOrEqual(1000);
});

test("a full-screen program adds nothing, however long ago it began", async () => {
  const { handle, channel } = await mockSpawn();
  const drawing = "é, a page of a pager\r\n".repeat(5000);
  await channel.emit(`before\r\n\x1b[?1049h${drawing}`);
  const inside = await handle.read();
  await channel.emit(`${drawing}\x1b[?1049l${drawing}`);
  const after = await handle.read({ since: inside.seq, maxChars: 200_000 });
  await channel.emit("last");
  const texts = [inside.text, after.text, (await handle.read({ since: after.seq })).text];
  expect(texts).toEqual(["before\n", drawing.replaceAll("\r", ""), "last"]);
});

test("output before an offset does not count, and a wait that the exit makes hopeless says so", async () => {
  const { handle, channel } = await mockSpawn();
  await channel.emit("ERROR old\r\n");
  const { seq } = await handle.read();
  const waiting = handle.waitFor({ output: "ERROR", since: seq });
  await channel.emit("fine\r\n");
  channel.exit(0);
  await expect(waiting).rejects.toMatchObject({ code: "closed" });
  await handle.waitFor({ output: /^ERROR old$/m });
});

test("a search of a long history holds little memory, and other sessions go on", async () => {
  const stateDir = stateFolder();
  const { terminal } = hostOn(stateDir, {}, { ...grant, capabilities: ["terminal"] });
  const bytes = scale(8, 250) * MiB;
  const script = `echo first; yes 'a line of a log that is of the usual length, or nearly so' | head -c ${bytes}; echo the-end`;
  const long = await terminal.spawn("sh", { args: ["-c", script] });
  await exitOf(long);
  const other = await terminal.spawn("sh", { args: ["-c", "cat"] });
  const [before, began] = [retainedBytes(), performance.now()];

  let isFound = false;
  const search = long.waitFor({ output: "the-end" }, { timeoutMs: 600_000 }).then(() => (isFound = true));
  const [echoMs, held] = [[], []];
  while (!isFound) {
    const [mark, sentAt] = [`echo-${echoMs.length}.`, performance.now()];
    await other.write(`${mark}\n`);
    await other.waitFor({ text: mark });
    if (echoMs.push(performance.now() - sentAt) % 200 === 1) held.push(retainedBytes() - before);
  }
  await search;
  expect(echoMs.length).toBeGreaterThan(5);
  expect(Math.max(...held) / MiB).toBeLessThan(32);
  expect((await long.read({ maxChars: 10 })).text).toBe("first\n");
  if (process.env.SOAK) {
    const sorted = echoMs.toSorted((a, b) => a - b);
    const [seconds, heldMiB] = [(performance.now() - began) / 1000, Math.max(...held) / MiB];
    console.info({ seconds, heldMiB, medianEchoMs: sorted[sorted.length >> 1], slowestEchoMs: sorted.at(-1) });
  }
});
