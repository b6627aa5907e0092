import { getEventListeners } from "node:events";
import { createConsoleClient } from "@pstdio/console-client";
import { createMockProvider } from "@pstdio/host-mock";
import { expect, test } from "vitest";
import { setUp } from "../../../test/support/consoles.ts";
import { codeOf } from "../../../test/support/driving.ts";

test("the environment follows the host's binding, and reports each change", async () => {
  const { guest, client, open, settle } = setUp();
  const first = await client.environment.get();
  expect(first).toEqual({
    apiVersion: 1,
    connection: "local",
    binding: expect.any(String),
    visible: true,
    capabilities: ["terminal", "programs"],
  });
  const seen = [];
  const unsubscribe = client.environment.onChange((environment) => seen.push(environment));
  createConsoleClient(guest.peer);
  guest.bind(createMockProvider({ capabilities: [] }));
  guest.bind(createMockProvider({ capabilities: ["terminal"] }), { review: true });
  expect(await codeOf(open())).toBe("closed");
  guest.acceptBinding();
  expect(await codeOf(open())).toBe("ok");
  guest.setVisible(false);
  guest.setVisible(false);
  guest.disconnect();
  await settle();
  unsubscribe();
  guest.setVisible(true);
  await settle();
  expect(
    seen.map(({ connection, binding, visible, capabilities }) => [connection, typeof binding, visible, capabilities]),
  ).toEqual([
    ["connected", "string", true, []],
    ["review-required", "object", true, []],
    ["connected", "string", true, ["terminal"]],
    ["connected", "string", false, ["terminal"]],
    ["disconnected", "object", false, []],
  ]);
  expect(new Set([first, seen[0], seen[2]].map(({ binding }) => binding)).size).toBe(3);
  expect(await codeOf(client.environment.get(AbortSignal.abort()))).toBe("aborted");
});

test("the signal given to open closes the console at any time, and is let go at the close", async () => {
  const { mock, open, settle } = setUp();
  expect(await codeOf(open({}, AbortSignal.abort()))).toBe("aborted");
  const controller = new AbortController();
  await (await open({}, controller.signal)).close();
  expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  const line = await open({}, controller.signal);
  const reading = codeOf(line.read());
  controller.abort();
  await settle();
  expect([await reading, mock.channels.map(({ closeCalls }) => closeCalls)]).toEqual(["closed", [1, 1]]);
});

test("no console is left behind, whenever the abort crosses the answer", async () => {
  const { mock, client, settle } = setUp();
  const { binding } = await client.environment.get();
  for (let turns = 0; turns < 60; turns++) {
    const controller = new AbortController();
    const opening = codeOf(client.console.open({ binding }, controller.signal));
    for (let turn = 0; turn < turns; turn++) await null;
    controller.abort();
    await opening;
    await settle();
  }
  expect([mock.channels.length, mock.stillOpen()]).toEqual([60, []]);
});
