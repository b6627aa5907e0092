import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../support/local-sessions.ts";
import { exited, idOf, segmentFiles, storeOn } from "../support/stores.ts";

const all = { maxBytes: 1e6, maxEntries: 1e4 };
const bytesOf = (text) => new TextEncoder().encode(text);
const diskBytes = (stateDir, id) => segmentFiles(stateDir, id).reduce((sum, path) => sum + statSync(path).size, 0);

test("the sample of format version 1 always opens", async () => {
  const stateDir = tempFolder();
  cpSync(new URL("samples/store-v1", import.meta.url), stateDir, { recursive: true });
  const { store, lines } = storeOn(stateDir);
  const id = "0123456789abcdef01234567";
  const at = 1_700_000_000_000;
  expect(await store.list()).toEqual([
    {
      ...{ id, appId: "sample", device: "local", command: "make", cwd: "/project", cols: 80, rows: 24 },
      ...{ createdAt: at, lastActiveAt: at + 40, end: 149, exit: { code: 2, signal: null }, isHeld: false },
    },
  ]);
  expect(await store.read(id, 0, all)).toEqual({
    start: 0,
    entries: [
      { time: at, cols: 80, rows: 24 },
      { time: at + 10, bytes: bytesOf("\x1b[1mhéllo\x1b[m\r\n") },
      { time: at + 20, cols: 100, rows: 30 },
      { time: at + 30, bytes: bytesOf("=".repeat(113)) },
      { time: at + 30, bytes: bytesOf("=".repeat(21)) },
    ],
  });
  expect(lines).toEqual([]);
});

test("any output and resizes read back exactly, from any offset and in pages of any size", async () => {
  const step = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 400, size: "max" }), fc.integer({ min: 2, max: 500 }));
  const limits = fc.record({ maxBytes: fc.integer({ min: 20, max: 900 }), maxEntries: fc.integer({ min: 2, max: 9 }) });
  const property = fc.asyncProperty(fc.array(step), limits, fc.nat(300), async (steps, limits, since) => {
    const stateDir = tempFolder();
    const history = storeOn(stateDir, { historyBytes: 8000 }).start(1);
    const given = [];
    let cols = 80;
    for (const [time, step] of steps.entries()) {
      if (typeof step === "number") history.resized((cols = step), 24, time);
      else {
        history.append(step, time);
        given.push(...Array.from(step, (byte) => `${byte} at ${time} in ${cols}`));
      }
    }
    await history.close(exited, 99);

    const read = [];
    for (const { start, entries, bytes } of await storeOn(stateDir).pages(1, limits, since)) {
      expect(start).toBe(since + read.length);
      expect(bytes.length).toBeLessThanOrEqual(limits.maxBytes);
      expect(entries.length).toBeLessThanOrEqual(limits.maxEntries);
      let width;
      for (const entry of entries) {
        width = entry.cols ?? width;
        read.push(...Array.from(entry.bytes ?? [], (byte) => `${byte} at ${entry.time} in ${width}`));
      }
    }
    expect(read).toEqual(given.slice(since));
  });
  await fc.assert(property, { seed: 6, numRuns: 40 });
});

test("a read sees what was appended a moment ago, and another host sees it without being asked to wait", async () => {
  const stateDir = tempFolder();
  const [writer, other] = [storeOn(stateDir), storeOn(stateDir)];
  const history = writer.start(1);
  history.append(bytesOf("one "), 5);
  expect(await writer.texts(1)).toEqual([[0, "one "]]);
  history.append(bytesOf("two"), 6);
  await expect.poll(() => other.texts(1)).toEqual([[0, "one two"]]);
  expect(await other.store.find(idOf(1))).toMatchObject({ end: 7, lastActiveAt: 6, isHeld: true });
});

test("only the user can read a session's files", async () => {
  const stateDir = join(tempFolder(), "state");
  await storeOn(stateDir).record(1, ["text"]);
  const modes = ["", ...readdirSync(stateDir, { recursive: true })].map((name) => statSync(join(stateDir, name)).mode);
  expect(new Set(modes)).toEqual(new Set([0o40700, 0o100600]));
});

test("a held session cannot be removed by any host, and an ended one can, by several at once", async () => {
  const stateDir = tempFolder();
  const hosts = [storeOn(stateDir), storeOn(stateDir), storeOn(stateDir)];
  const history = hosts[0].start(1);
  for (const { store } of hosts) await expect(store.remove(idOf(1))).rejects.toMatchObject({ code: "busy" });
  await history.close(exited, 2);
  await Promise.all(hosts.flatMap(({ store }) => [store.list(), store.remove(idOf(1)), store.find(idOf(1))]));
  expect(readdirSync(join(stateDir, "sessions"))).toEqual([]);
  expect(hosts.flatMap(({ lines }) => lines)).toEqual([]);
});

test.each(["", ".", "..", `../sessions/${idOf(1)}`, `${idOf(1)}\n`, "\0", idOf(2)])(
  "the id %j is unknown",
  async (id) => {
    const { store, record, listed } = storeOn(tempFolder());
    await record(1, ["text"]);
    expect(await store.find(id)).toBeUndefined();
    expect((await store.read(id, 0, all)).entries).toEqual([]);
    await store.remove(id);
    expect(await listed()).toEqual([1]);
  },
);

test("a removal that was cut short is finished by the next listing", async () => {
  const stateDir = tempFolder();
  await storeOn(stateDir).record(1, ["text"]);
  renameSync(join(stateDir, "sessions", idOf(1)), join(stateDir, "sessions", `${idOf(1)}.removed`));
  expect(await storeOn(stateDir).listed()).toEqual([]);
  expect(readdirSync(join(stateDir, "sessions"))).toEqual([]);
});

test("metadata saved with a BOM and CRLF still opens", async () => {
  const stateDir = tempFolder();
  const writer = storeOn(stateDir);
  await writer.record(1, ["text"]);
  const before = await writer.store.list();
  const file = join(stateDir, "sessions", idOf(1), "session.json");
  writeFileSync(file, `\uFEFF${readFileSync(file, "utf8").replaceAll(",", ",\r\n")}\r\n\r\n`);
  const { store, lines } = storeOn(stateDir);
  expect(await store.list()).toEqual(before);
  expect(lines).toEqual([]);
});

test("a second listing sees what another host has started, ended and removed since the first", async () => {
  const stateDir = tempFolder();
  const [reader, writer] = [storeOn(stateDir), storeOn(stateDir)];
  await writer.record(1, ["text"]);
  const running = writer.start(2);
  expect(await reader.listed()).toEqual([1, 2]);
  await writer.store.remove(idOf(1));
  await running.close(exited, 3);
  await writer.record(3, ["text"]);
  expect(await reader.listed()).toEqual([2, 3]);
  expect(await reader.store.list()).toMatchObject([{ exit: exited }, { exit: exited }]);
});

test("an exited session is read for one listing only, and leaves the list once it cannot be opened", async () => {
  const stateDir = tempFolder();
  await storeOn(stateDir).record(1, ["text"]);
  const { store, listed, lines } = storeOn(stateDir);
  await listed();
  writeFileSync(join(stateDir, "sessions", idOf(1), "session.json"), "not JSON");
  expect(await listed()).toEqual([1]);
  expect(await store.find(idOf(1))).toBeUndefined();
  expect(await listed()).toEqual([]);
  expect(lines).toEqual([expect.stringContaining("is not JSON")]);
});

test("listing needs no history file", async () => {
  const stateDir = tempFolder();
  await storeOn(stateDir).record(1, ["text"]);
  // Reading a folder as a file would fail, and be reported.
  for (const path of segmentFiles(stateDir, idOf(1))) {
    rmSync(path);
    mkdirSync(path);
  }
  const { store, lines } = storeOn(stateDir);
  expect(await store.list()).toMatchObject([{ end: 4, lastActiveAt: 2, exit: exited }]);
  expect(lines).toEqual([]);
});

test.each([
  [4096, 100],
  [4096, 50_000],
  [100_000, 777],
])("a cap of %i bytes keeps the newest output, given chunks of %i", async (historyBytes, chunkBytes) => {
  const stateDir = tempFolder();
  const { start, pages } = storeOn(stateDir, { historyBytes });
  const output = Buffer.from(Array.from({ length: 50_000 }, (_, number) => number).join());
  const history = start(1);
  history.resized(132, 43, 1);
  for (let at = 0; at < output.length; at += chunkBytes) history.append(output.subarray(at, at + chunkBytes), at);
  const [page, ...more] = await pages(1);
  expect(more).toEqual([]);
  expect(page.bytes.toString()).toBe(output.subarray(page.start).toString());
  expect(page.bytes.length).toBeLessThanOrEqual(historyBytes);
  expect(page.bytes.length).toBeGreaterThan(historyBytes * 0.9);
  expect(page.entries[0]).toEqual({ cols: 132, rows: 43, time: 1 });
});

test("resizes and single bytes cannot fill the disk", async () => {
  const stateDir = tempFolder();
  const history = storeOn(stateDir, { historyBytes: 20_000 }).start(1);
  for (let time = 0; time < 5000; time++) history.resized(80 + (time % 2), 24, time);
  for (let time = 0; time < 5000; time++) history.append(bytesOf("x"), time);
  await history.close(exited, 5000);
  expect(diskBytes(stateDir, idOf(1))).toBeLessThanOrEqual(40_000);
});

test("an app over its cap loses its oldest ended sessions, and no running one or other app's", async () => {
  const stateDir = tempFolder();
  const caps = { appHistoryBytes: 10_000 };
  const [first, second] = [storeOn(stateDir, caps), storeOn(stateDir, caps)];
  const output = "x".repeat(3000);
  await first.record(1, [output], { appId: "other" });
  const running = first.start(2);
  running.append(bytesOf(output), 2);
  await first.texts(2);
  for (const number of [3, 4]) await second.record(number, [output]);
  expect(await second.listed()).toEqual([1, 2, 3, 4]);
  await second.record(5, [output]);
  expect(await second.listed()).toEqual([1, 2, 4, 5]);
  running.append(bytesOf(output), 9);
  await expect.poll(second.listed).toEqual([1, 2, 5]);
});

test("an app's running sessions share its cap, and the largest loses its oldest output", async () => {
  const stateDir = tempFolder();
  const { store, start } = storeOn(stateDir, { appHistoryBytes: 100_000 });
  const sizes = [2000, 90_000, 90_000, 90_000];
  for (const [at, size] of sizes.entries()) start(at + 1).append(bytesOf("x".repeat(size)), 1);
  for (const number of [1, 2, 3, 4]) await store.read(idOf(number), 0, all);
  const starts = await Promise.all(sizes.map(async (_, at) => (await store.read(idOf(at + 1), 0, all)).start));
  const kept = sizes.map((size, at) => size - starts[at]);
  expect(kept[0]).toBe(2000);
  expect(Math.min(...kept.slice(1))).toBeGreaterThan(20_000);
  expect(kept.reduce((sum, bytes) => sum + bytes)).toBeLessThanOrEqual(100_000);
});
