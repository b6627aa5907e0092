import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/local-sessions.ts";
import { appOn, exited, idOf, storeOn } from "../support/stores.ts";
import { entry, expectWholePages } from "../support/timelines.ts";

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((each) => each.isFile())
    .reduce((sum, each) => sum + statSync(join(each.parentPath, each.name)).size, 0);

test("an exit code that comes many pages later is on its entry's own page", () => expectWholePages(2000));

test("damage and a torn end cost only the entries that they touch", async () => {
  const stateDir = tempFolder();
  const { start, store, lines } = storeOn(stateDir);
  const history = start(1);
  for (let number = 0; number < 5; number++) history.record({ number, entry: entry(number) });
  await history.close(exited, 1);
  const path = join(stateDir, "sessions", idOf(1), "0.timeline");
  const file = readFileSync(path);
  file[file.indexOf('"text":"1"')] ^= 1;
  writeFileSync(path, file.subarray(0, -3));
  const { entries, hasLoss } = await store.timeline(idOf(1), 0);
  expect([entries.map(({ number }) => number), hasLoss]).toEqual([[0, 2, 3], true]);
  expect(lines).toEqual([expect.stringContaining("0.timeline is damaged")]);
});

test("output and entries share a session's cap, and neither pushes the other out", async () => {
  const stateDir = tempFolder();
  const { start, store, texts } = storeOn(stateDir, { historyBytes: 40_000 });
  const history = start(1);
  history.record({ number: 0, entry: entry(0) });
  history.append(Buffer.alloc(400_000, "x"), 1);
  expect(await store.timeline(idOf(1), 0)).toMatchObject({ entries: [{ number: 0 }], hasLoss: false });
  for (let number = 1; number < 5000; number++) history.record({ number, entry: entry(number) });
  await history.close(exited, 1);
  expect(await store.timeline(idOf(1), 0)).toMatchObject({ hasLoss: true });
  expect((await texts(1))[0][1].length).toBeGreaterThan(25_000);
  expect((await texts(1))[0][1].length).toBeLessThan(32_000);
  expect(bytesIn(stateDir)).toBeLessThan(80_000);
});

test("a state folder from before timelines opens with empty ones", async () => {
  const stateDir = tempFolder();
  cpSync(new URL("samples/store-v1", import.meta.url), stateDir, { recursive: true });
  const { store, lines } = storeOn(stateDir);
  const sessions = await store.list();
  expect(sessions).not.toEqual([]);
  for (const { id } of sessions) expect(await store.timeline(id, 0)).toEqual({ entries: [], hasLoss: false });
  expect([await store.execs.read(undefined), lines]).toEqual([{ records: [] }, []]);
});

test("hosts share an exec history, whose oldest records age out", async () => {
  const stateDir = tempFolder();
  const hosts = [0, 1].map(() => storeOn(stateDir, { appHistoryBytes: 160_000 }).store);
  for (let at = 0; at < 500; at++)
    hosts[at % 2].execs.add({ appId: "app", at, command: "make", cwd: null, outcome: "started" })({
      outcome: "failed",
    });
  const records = await appOn(stateDir).terminal.execHistory();
  expect(records.length).toBeGreaterThan(40);
  expect(records).toMatchObject(records.map((_, at) => ({ at: 500 - records.length + at, outcome: "failed" })));
  expect(bytesIn(stateDir)).toBeLessThan(20_000);
});

test("a command is on disk from its start, and gains its outcome", async () => {
  const stateDir = tempFolder();
  const [{ terminal }, { terminal: other }] = [appOn(stateDir), appOn(stateDir)];
  const cancel = new AbortController();
  const running = terminal.exec("sleep 100", { signal: cancel.signal });
  await expect.poll(() => other.execHistory()).toMatchObject([{ command: "sleep 100", outcome: "started" }]);
  cancel.abort();
  await running;
  await terminal.exec("sleep 100", { timeoutMs: 1 });
  await terminal.exec("true", { cwd: join(stateDir, "missing") }).catch(() => {});
  expect((await other.execHistory()).map(({ outcome }) => outcome)).toEqual(["cancelled", "timed-out", "failed"]);
});
