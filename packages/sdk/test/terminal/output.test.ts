import { createPeer, memoryPair } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test, vi } from "vitest";
import { appGrant, exitOf, mockTerminal } from "../../../../test/support/driving.ts";

test("early handlers start at the first byte, and later ones at now or at since", async () => {
  const { mock, terminal } = mockTerminal();
  mock.program("prog", (channel) => channel.emit("é1"));
  const handle = await terminal.spawn("prog");
  const seen = { first: [], second: [], late: [], since: [], removed: [] };
  const listen = (name, options) => handle.onData((text, seq) => void seen[name].push([text, seq]), options);
  const reported = vi.spyOn(console, "error").mockImplementation(() => {});
  listen("first");
  handle.onData(() => JSON.parse("{"));
  listen("second");
  await expect.poll(() => seen.second).toHaveLength(1);
  listen("late");
  listen("since", { since: 2 });
  listen("removed")();
  await handle.getCursor();
  await mock.channels[0].emit("2");
  mock.channels[0].exit();
  await exitOf(handle);
  const all = [
    ["é1", 3],
    ["2", 4],
  ];
  expect(seen).toEqual({
    first: all,
    second: all,
    late: [["2", 4]],
    since: [
      ["1", 3],
      ["2", 4],
    ],
    removed: [],
  });
  expect(reported).toHaveBeenCalledTimes(2);
  reported.mockRestore();
});

test("a flood from the first byte reaches a distant handler whole", async () => {
  const { mock } = mockTerminal();
  const [near, far] = memoryPair({ latencyMs: 25 });
  mock.accept(near, appGrant);
  mock.program("prog", (channel) => channel.emit("€\r".repeat(800_000)).then(() => channel.exit()));
  const handle = await createTerminalClient(createPeer(far)).terminal.spawn("prog");
  let text = "";
  handle.onData((chunk) => (text += chunk));
  await exitOf(handle);
  expect(text === "€\r".repeat(800_000)).toBe(true);
});
