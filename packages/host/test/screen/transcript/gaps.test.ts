import { expect, test } from "vitest";
import { exitOf, mockSpawn } from "../../../../../test/support/driving.ts";

const output = Array.from({ length: 30_000 }, (_, n) => `line ${n}\r\n`).join("");

async function printed(historyBytes, hasEnded) {
  const all = await mockSpawn({}, historyBytes && { limits: { historyBytes } });
  all.handle.onData(() => {});
  await all.channel.emit(output);
  if (!hasEnded) return all;
  all.channel.exit();
  await exitOf(all.handle);
  return { ...all, handle: await all.terminal.reattachSession(all.handle.id, { includeEnded: true }) };
}

test.for([false, true])("output that is no longer stored is marked (ended: %s)", async (hasEnded) => {
  const { handle, terminal } = await printed(200_000, hasEnded);
  const page = await handle.read({ since: 5, maxChars: 1e6 });
  const { to } = page.gap;
  const kept = output.slice(to);
  expect(page).toEqual({ text: kept.replaceAll("\r", ""), seq: output.length, gap: { from: 5, to } });
  expect(await handle.read({ since: to, maxChars: 100 })).not.toHaveProperty("gap");

  const gaps = [];
  handle.onGap((gap) => gaps.push(gap));
  expect(await handle.getOutput({ since: 5 })).toBe(`[${to - 5} bytes of output are no longer stored]\r\n${kept}`);
  expect(gaps).toEqual([{ from: 5, to }]);

  const [, marker, ...events] = (await terminal.exportSession(handle.id)).trim().split("\n").map(JSON.parse);
  expect(marker.slice(1)).toEqual(["m", `[${to} bytes of output are no longer stored]`]);
  expect(events.map((event) => event[2]).join("")).toBe(kept);
});

test("getOutput gives all the output from since, and a whole history has no mark", async () => {
  const { handle, terminal } = await printed();
  expect(await handle.getOutput({ since: 3 })).toBe(output.slice(3));
  expect(await handle.read({ maxChars: 100 })).not.toHaveProperty("gap");
  expect(await terminal.exportSession(handle.id)).not.toContain('"m"');
  await expect(handle.getOutput({ since: -1 })).rejects.toMatchObject({ code: "invalid" });
});

test("getOutput and read take an offset inside a character, and output that ends inside one", async () => {
  const { handle, channel } = await mockSpawn();
  await channel.emit("€");
  await channel.emit(Uint8Array.of(0x61, 0xe2, 0x82));
  expect(await handle.getOutput({ since: 1 })).toBe("a");
  expect(await handle.read({ since: 1 })).toEqual({ text: "a", seq: 4 });
});
