import { createMockProvider } from "@pstdio/host-mock";
import { expect, test } from "vitest";
import { retainedBytes } from "../../../../test/support/memory.ts";
import { scale } from "../../../../test/support/system.ts";
import { tempFolder } from "../support/local-sessions.ts";
import { appOn } from "../support/stores.ts";
import { expectWholePages } from "../support/timelines.ts";

test("100,000 entries are read in small pages", () => expectWholePages(100_000));

test("a host's memory does not grow with the entries that it records and serves", async () => {
  const count = scale(10_000, 100_000);
  const provider = createMockProvider();
  const { terminal } = appOn(tempFolder(), { provider, limits: { historyBytes: 64 * 2 ** 20 } });
  const handle = await terminal.spawn("prog", { cols: 20, rows: 2 });

  /** Gives how many entries there are afterwards. */
  async function enterLines(lines) {
    for (let sent = 0; sent < lines; sent += 50) {
      await Promise.all(Array.from({ length: 50 }, () => handle.write("\r")));
      // The mock keeps every write for the test's sake.
      provider.channels[0].writes.length = 0;
      provider.channels[0].input = "";
    }
    let entries = 0;
    for (let since = 0; since !== undefined; ) {
      const page = await handle.timeline({ since });
      [entries, since] = [entries + page.entries.length, page.next];
    }
    return entries;
  }

  const warmUp = await enterLines(2000);
  const before = retainedBytes();
  expect(await enterLines(count)).toBe(warmUp + count);
  // An entry that was kept would take over 100 bytes.
  expect(retainedBytes() - before).toBeLessThan(500_000 + 10 * count);
});
