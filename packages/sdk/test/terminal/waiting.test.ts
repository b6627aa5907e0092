import { expect, test } from "vitest";
import { codeOf, mockSpawn } from "../../../../test/support/driving.ts";

test("matches text on the rendered screen, as a string or a RegExp", async () => {
  const { handle, channel } = await mockSpawn({ rows: 3 });
  const pattern = /^a\.b\n\$ $/my;
  const waits = [handle.waitFor({ text: "a.b" }), handle.waitFor({ text: pattern }), handle.waitFor({ text: "$ " })];
  await channel.emit("\r\naxb\r\x1b[1ma.");
  await channel.emit("\r\n$ ");
  expect((await Promise.all(waits)).map(({ lines }) => lines[1])).toEqual(["a.b", "a.b", "a.b"]);
});

test("a timeout and an exit each reject with the screen", async () => {
  const { handle, channel } = await mockSpawn({ rows: 2 });
  await channel.emit("Password:");
  const data = { lines: ["Password:", ""] };
  const { text } = await handle.explain();
  await expect(handle.waitFor({ text: "never" }, { timeoutMs: 20 })).rejects.toMatchObject({
    code: "timeout",
    message: `Waited 20 ms for "never". ${text} The screen shows:\nPassword:`,
    data,
  });
  channel.setBusy(true);
  const impossible = [{ text: "never" }, { input: true }, { prompt: true }].map((what) =>
    handle.waitFor(what).catch((error) => error),
  );
  const possible = [{ exit: true }, { quietMs: 100_000 }].map((what) => handle.waitFor(what));
  channel.exit();
  expect(await Promise.all(impossible)).toMatchObject(Array(3).fill({ code: "closed", data }));
  expect(await Promise.all([...possible, handle.waitFor({ text: "Pass" })])).toMatchObject([data, data, data]);
});

test("an abort and a bad condition reject at once", async () => {
  const { handle } = await mockSpawn();
  const controller = new AbortController();
  const waiting = handle.waitFor({ exit: true }, controller);
  controller.abort();
  await expect(waiting).rejects.toMatchObject({ code: "aborted" });
  for (const bad of [{}, "text", { input: false }, { text: "a", exit: true }, { quietMs: -1 }]) {
    await expect(handle.waitFor(bad)).rejects.toMatchObject({ code: "invalid" });
  }
  await expect(handle.waitFor({ exit: true }, { timeoutMs: Infinity })).rejects.toThrow(/timeoutMs must be/);
});

test("a wait that is cut short by the loss of the device gives the cause", async () => {
  const { handle, channel } = await mockSpawn();
  const waiting = handle.waitFor({ text: "never" });
  channel.fail(new Error("the cable was pulled"));
  const message = expect.stringMatching(/^The program was lost while waiting for "never": .*the cable was pulled/);
  await expect(waiting).rejects.toMatchObject({ code: "closed", message });
});

test("a wait that outlives its session's removal ends, with no unhandled rejection", async () => {
  const { terminal, handle, channel } = await mockSpawn();
  channel.setBusy(true);
  const waits = [{ text: "never" }, { quietMs: 60_000 }, { input: true }, { prompt: true }].map((condition) =>
    codeOf(handle.waitFor(condition)),
  );
  await handle.getScreen();
  await terminal.killSession(handle.id);
  // A program that has exited is quiet for good.
  expect(await Promise.all(waits)).toEqual(["closed", "ok", "closed", "closed"]);
});
