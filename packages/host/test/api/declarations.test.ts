import { createConsoleClient } from "@pstdio/console-client";
import { hostMethods } from "@pstdio/contract/schemas";
import { expect, test } from "vitest";
import { mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";

const methods = Object.entries(hostMethods);
const drivers = methods.filter(([name]) => name.startsWith("terminal.") && name !== "terminal.session");

test.for(methods.filter(([, { needs }]) => needs.length > 0))(
  "%s is denied to a guest that holds every capability but those which it needs",
  async ([name, { needs }]) => {
    const all = ["system.console", "terminal.session", "terminal", "terminal.watch", "background", "operator"];
    const capabilities = all.filter((capability) => !needs.includes(capability));
    const { peer } = mockTerminal().mock.connect({ appId: "other", capabilities });
    await expect(peer.call(name, {})).rejects.toMatchObject({ code: "denied" });
  },
);

/** A valid value for each required field of the driver's methods. */
// biome-ignore format: a table
const VALUES = {
  data: Uint8Array.of(97), offset: 0, name: "up", index: 0, cols: 80, rows: 24, for: "change", stream: "s", watch: "w",
  since: 0, program: "prog", command: "prog", scroll: false, signal: "SIGINT", lines: 1, at: 0, height: 1, digest: 0,
  step: { kind: "cancel", file: "f" },
};

test.for(drivers)("%s refuses a field that it does not know, and names it", async ([name, { params }]) => {
  const { guest, handle, channel, mock } = await mockSpawn();
  const known = Object.entries({ ...VALUES, id: handle.id }).filter(([field]) => field in params.shape);
  await expect(guest.peer.call(name, { ...Object.fromEntries(known), colour: "red" })).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("colour"),
    data: { field: "colour" },
  });
  expect([mock.channels.length, channel.closed, channel.input]).toEqual([1, false, ""]);
});

test("the SDK sends only the options that it knows", async () => {
  const { terminal } = mockTerminal();
  const handle = await terminal.spawn("prog", { colour: "red" });
  expect(await handle.getScreen({ colour: "red" })).toMatchObject({ cols: 80 });
  expect(await handle.read({ colour: "red" })).toMatchObject({ text: "" });
});

test("the console and the bridge ignore a field that they do not know", async () => {
  const capabilities = ["system.console", "terminal.session"];
  const { peer } = mockTerminal().mock.connect({ appId: "other", capabilities });
  const { binding } = await createConsoleClient(peer).environment.get();
  expect(await peer.call("console.open", { binding, colour: "red" })).toHaveProperty("id");
  const request = { cols: 80, rows: 24, colour: "red" };
  expect(await peer.call("terminal.session", { operation: "open", request, colour: "red" })).toHaveProperty(
    "sessionId",
  );
});

test("an unknown session and an exited program have reasons of their own", async () => {
  const { guest, handle } = await mockSpawn();
  await expect(guest.peer.call("terminal.screen", { id: "none" })).rejects.toMatchObject({ reason: "unknown-session" });
  await handle.kill();
  await expect(handle.submit("x")).rejects.toMatchObject({ code: "closed", reason: "exited" });
  await expect(handle.waitFor({ text: "x" })).rejects.toMatchObject({ code: "closed", reason: "exited" });
});
