import { expect, test, vi } from "vitest";
import { codeOf, exitOf, mockSpawn } from "../../../../test/support/driving.ts";

test("after the exit, input is closed, and the rest still works", async () => {
  const { handle, channel } = await mockSpawn();
  await channel.emit("bye");
  channel.exit(7);
  expect([await exitOf(handle), await exitOf(handle)]).toEqual([7, 7]);
  handle.write("ignored");
  handle.key("nonsense");
  const calls = [
    handle.write("x"),
    handle.paste("x"),
    handle.key("enter"),
    handle.key("ctrl+c"),
    handle.resize(9, 9),
    handle.kill(),
  ];
  expect(await Promise.all(calls.map(codeOf))).toEqual(["closed", "closed", "closed", "closed", "ok", "ok"]);
  expect([await handle.getOutput(), (await handle.getScreen()).lines[0], channel.sizes]).toEqual(["bye", "bye", []]);
});

test("detaching and losing the window leave the program running, and disposing kills it", async () => {
  const { mock, guest, terminal, handle, channel } = await mockSpawn();
  const heard = vi.fn();
  handle.onData(heard);
  handle.onExit(heard);
  handle.detach();
  await channel.emit("unheard");
  {
    await using second = await terminal.spawn("prog");
    await second.write("x");
  }
  await guest.dispose();
  expect([heard.mock.calls, mock.channels.map(({ closed }) => closed)]).toEqual([[], [false, true]]);
});

test("a device that breaks gives its output, the cause, and an exit of null", async () => {
  const { handle, channel } = await mockSpawn();
  const seen = [];
  handle.onData((text) => seen.push(text));
  handle.onError(({ message }) => seen.push(message));
  void channel.emit("a");
  channel.fail(new Error("link lost"));
  handle.onExit((...exit) => seen.push(exit));
  await exitOf(handle);
  expect(seen).toEqual(["a", "link lost", [null, null]]);
});
