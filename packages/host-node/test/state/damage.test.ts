import { existsSync, readFileSync, rmSync, statSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../support/local-sessions.ts";
import { exited, idOf, segmentFiles, storeOn } from "../support/stores.ts";

const HEADER_BYTES = 27;
const edit = (path, change) => writeFileSync(path, change(readFileSync(path, "latin1")), "latin1");

test("a last record torn at any byte costs only itself", async () => {
  const stateDir = tempFolder();
  await storeOn(stateDir).record(1, ["one ", "two ", "three"]);
  const [path] = segmentFiles(stateDir, idOf(1));
  const { size } = statSync(path);
  const { texts, lines } = storeOn(stateDir);
  for (let cut = 1; cut < HEADER_BYTES + 5; cut++) {
    truncateSync(path, size - cut);
    expect(await texts(1)).toEqual([[0, "one two "]]);
  }
  expect(lines).toEqual([expect.stringMatching(`^warn: .*${idOf(1)}.*torn record`)]);
});

test("damage anywhere costs only the records that it touches, and never gives a wrong byte", async () => {
  const chunks = fc.array(fc.uint8Array({ minLength: 1, maxLength: 60 }), { minLength: 1, maxLength: 12 });
  const damage = fc.record({ place: fc.nat(), cut: fc.nat(40), put: fc.uint8Array({ maxLength: 40 }) });
  const property = fc.asyncProperty(chunks, damage, async (chunks, { place, cut, put }) => {
    const stateDir = tempFolder();
    await storeOn(stateDir).record(1, chunks);
    const [path] = segmentFiles(stateDir, idOf(1));
    const file = readFileSync(path);
    const from = place % file.length;
    writeFileSync(path, Buffer.concat([file.subarray(0, from), put, file.subarray(from + cut)]));

    const output = Buffer.concat(chunks);
    const found = new Set();
    for (const { start, bytes } of await storeOn(stateDir).pages(1)) {
      expect(bytes).toEqual(output.subarray(start, start + bytes.length));
      for (const index of bytes.keys()) found.add(start + index);
    }
    let [offset, at] = [0, HEADER_BYTES + 4];
    for (const { length } of chunks) {
      const end = at + HEADER_BYTES + length;
      if (end <= from || at >= from + cut) expect(found).toContain(offset);
      [offset, at] = [offset + length, end];
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 150 });
});

test("another session's records, printed as output, are not taken for this one's after damage", async () => {
  const stateDir = tempFolder();
  const { record, texts, lines } = storeOn(stateDir);
  await record(1, ["foreign"]);
  const printed = readFileSync(segmentFiles(stateDir, idOf(1))[0]);
  await record(2, [Buffer.concat([Buffer.from("cat"), printed]), "after"]);
  edit(segmentFiles(stateDir, idOf(2))[0], (text) => text.replace("cat", "cut"));
  expect(await texts(2)).toEqual([[3 + printed.length, "after"]]);
  expect(lines).toEqual([expect.stringContaining("is damaged")]);
});

test.each([
  ["cut short", (path) => edit(path, (text) => text.slice(0, -20)), "not JSON"],
  ["not JSON", (path) => edit(path, (text) => text.replace('"secret', "secret")), "not JSON"],
  ["null", (path) => writeFileSync(path, "null"), "lacks a field"],
  ["of a wrong type", (path) => edit(path, (text) => text.replace('"app"', "7")), "wrong type"],
  ["newer", (path) => edit(path, (text) => text.replace('"version":1', '"version":2')), "format version 2"],
  ["missing", (path) => rmSync(path), "is missing"],
])("a session whose metadata is %s is reported once, is left as it is, and hides no other", async (_, spoil, cause) => {
  const stateDir = tempFolder();
  for (const number of [1, 2, 3]) await storeOn(stateDir).record(number, ["secret-output"]);
  spoil(join(stateDir, "sessions", idOf(2), "session.json"));
  const { store, listed, texts, lines } = storeOn(stateDir);
  expect(await listed()).toEqual([1, 3]);
  expect(await store.find(idOf(2))).toBeUndefined();
  expect(await texts(3)).toEqual([[0, "secret-output"]]);
  expect(lines).toEqual([expect.stringMatching(`${idOf(2)}.*${cause}`)]);
  expect(lines[0]).not.toContain("secret");
  expect(segmentFiles(stateDir, idOf(2))).toHaveLength(1);
});

test("a damaged status costs only how the session ended", async () => {
  const stateDir = tempFolder();
  const { store, record, texts, lines } = storeOn(stateDir);
  await record(1, ["one ", "two"]);
  truncateSync(join(stateDir, "sessions", idOf(1), "status"), 30);
  const [session] = await store.list();
  expect(session).toMatchObject({ end: 7, lastActiveAt: 2, isHeld: false });
  expect(session.exit).toBeUndefined();
  expect(await texts(1)).toEqual([[0, "one two"]]);
  expect(lines).toEqual([expect.stringContaining("status file is damaged")]);
});

test.skipIf(!existsSync("/dev/full"))("a full disk is reported once, and recording resumes with room", async () => {
  const stateDir = tempFolder();
  const { store, start, texts, lines } = storeOn(stateDir);
  const history = start(1);
  for (const [serial, lost] of ["lost ", "gone "].entries()) {
    const segment = `${String(serial * 5).padStart(16, "0")}-${serial}.log`;
    symlinkSync("/dev/full", join(stateDir, "sessions", idOf(1), segment));
    history.resized(100, 30, 2);
    history.append(Buffer.from(lost), 2);
    expect(await texts(1)).toEqual([]);
  }
  history.append(Buffer.from("kept"), 3);
  await history.close(exited, 4);
  expect(await texts(1)).toEqual([[10, "kept"]]);
  expect((await store.read(idOf(1), 0, { maxBytes: 9, maxEntries: 9 })).entries[0]).toMatchObject({ cols: 100 });
  expect(lines).toEqual([expect.stringMatching(/^error: .*ENOSPC/), expect.stringMatching(/^info: .*recorded again/)]);
});

test("a session whose folder cannot be made is stored from when it can", async () => {
  const stateDir = tempFolder();
  writeFileSync(join(stateDir, "sessions"), "");
  const { store, start, lines } = storeOn(stateDir);
  const history = start(1);
  expect(await store.find(idOf(1))).toMatchObject({ isHeld: true });
  expect(lines[0]).toMatch(/^error: Could not record.*(ENOTDIR|EEXIST)/);
  rmSync(join(stateDir, "sessions"));
  history.append(Buffer.from("kept"), 3);
  await history.close(exited, 4);
  expect(await storeOn(stateDir).texts(1)).toEqual([[0, "kept"]]);
});
