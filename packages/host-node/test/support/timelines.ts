import { expect } from "vitest";
import { tempFolder } from "./local-sessions.ts";
import { exited, idOf, storeOn } from "./stores.ts";

export const entry = (number) => ({
  kind: "run",
  by: { appId: "app", person: false },
  at: number,
  seq: 0,
  text: `${number}`,
});

/** Records `count` entries and then amends the first. Another host must get them all, in small pages. */
export async function expectWholePages(count) {
  const stateDir = tempFolder();
  const history = storeOn(stateDir).start(1);
  for (let number = 0; number < count; number++) history.record({ number, entry: entry(number) });
  history.record({ number: 0, entry: { ...entry(0), exitCode: 3 } });
  await history.close(exited, 1);
  const { store } = storeOn(stateDir);
  let seen = 0;
  for (let since = 0; since !== undefined; ) {
    const { entries, hasLoss, next } = await store.timeline(idOf(1), since);
    expect([hasLoss, entries.length < 1000]).toEqual([false, true]);
    if (seen === 0) expect(entries[0].entry.exitCode).toBe(3);
    expect(entries.map(({ entry }) => entry.at)).toEqual(entries.map(() => seen++));
    since = next;
  }
  expect(seen).toBe(count);
}
