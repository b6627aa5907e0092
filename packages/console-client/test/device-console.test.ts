import { describe, expect, test, vi } from "vitest";
import { bytes, laterCalls, opened, setUp } from "../../../test/support/consoles.ts";
import { codeOf } from "../../../test/support/driving.ts";

describe("calls", () => {
  test.each([
    ["end", (channel) => channel.exit(1), null],
    ["failure", (channel) => channel.fail(new Error("unplugged")), { code: "failed", message: "unplugged" }],
  ])("bytes come before the %s, which later reads repeat", async (_, finish, outcome) => {
    const { line, channel } = await opened();
    void channel.emit(new Uint8Array(65_537));
    finish(channel);
    expect([(await line.read()).length, (await line.read()).length]).toEqual([65_536, 1]);
    for (const _ of [1, 2])
      expect(await line.read().catch(({ code, message }) => ({ code, message }))).toEqual(outcome);
  });

  test("a write that misses the end does not cost the unread bytes", async () => {
    const { mock, open } = setUp();
    mock.program("shell", (channel) => {
      void channel.emitRaw(bytes("bye"));
      channel.exit();
    });
    const line = await open();
    expect([await codeOf(line.write("x")), await line.read(), await line.read()]).toEqual([
      "closed",
      bytes("bye"),
      null,
    ]);
  });

  test("a write is copied at once, split at 64 KiB, and passes every byte value", async () => {
    const { line, channel } = await opened();
    const data = Uint8Array.from({ length: 150_000 }, (_, at) => at);
    const expected = Buffer.concat([data, Buffer.from("é😀")]);
    const writing = line.write(data);
    data.fill(0);
    await writing;
    await line.write("");
    await line.write("é😀");
    expect(channel.writes.map(({ length }) => length)).toEqual([65_536, 65_536, 18_928, 6]);
    expect(Buffer.concat(channel.writes).equals(expected)).toBe(true);
    expect(await codeOf(line.write(5))).toBe("invalid");
  });

  test.each([
    ["closed", ({ line }) => line.close()],
    ["forbidden", ({ guest }) => guest.revoke("system.console")],
  ])("writing nothing to a %s console fails", async (_, end) => {
    const all = await opened();
    await end(all);
    expect(await codeOf(all.line.write(""))).toBe("closed");
  });

  test("close rejects pending calls, and may be repeated, also without the permission", async () => {
    const { mock, guest, line, channel } = await opened();
    const holds = [mock.holdNext("write"), mock.holdNext("resize")];
    const pending = laterCalls(line);
    await Promise.all(holds.map(({ reached }) => reached));
    await Promise.all([line.close(), line.close()]);
    expect([await pending, channel.closed]).toEqual([["closed", "closed", "closed"], true]);
    guest.revoke("system.console");
    await line.close();
    guest.peer.close();
    await line.close();
    expect(channel.closeCalls).toBe(1);
  });

  test("a console is async-iterable and disposable", async () => {
    const { mock, open } = setUp();
    mock.program("shell", async (channel) => {
      await channel.emit("a");
      await channel.emit("b");
      channel.exit();
    });
    const chunks = [];
    for await (const chunk of await open()) chunks.push(chunk);
    expect(chunks).toEqual([bytes("a"), bytes("b")]);
    mock.program("shell", () => {});
    {
      await using line = await open();
      await line.write("x");
    }
    expect(mock.stillOpen()).toEqual([]);
  });
});

describe("flow", () => {
  test("a chunk is acknowledged when read returns it, and not before", async () => {
    const { line, channel, settle } = await opened();
    const acknowledged = vi.fn();
    void channel.emit("a").then(acknowledged);
    await settle();
    expect(acknowledged).not.toHaveBeenCalled();
    await line.read();
    await settle();
    expect(acknowledged).toHaveBeenCalled();
  });

  test("under pipeTo a chunk is acknowledged when the sink has finished with it", async () => {
    const { line, channel, settle } = await opened();
    const [acknowledged, finishers] = [vi.fn(), []];
    const piping = codeOf(line.pipeTo(() => new Promise((finish) => finishers.push(finish))));
    void channel.emit("a").then(acknowledged);
    await settle();
    expect([finishers.length, acknowledged.mock.calls.length, await codeOf(line.read())]).toEqual([1, 0, "busy"]);
    finishers[0]();
    void channel.emit("b");
    await expect.poll(() => finishers.length).toBe(2);
    expect(acknowledged).toHaveBeenCalled();
    await line.close();
    expect(await piping).toBe("closed");
  });
});

describe.each([
  ["read", (line, signal) => line.read(signal)],
  ["write", (line, signal) => line.write("x", signal)],
  ["resize", (line, signal) => line.resize(9, 9, signal)],
])("an aborted %s", (name, call) => {
  test.each(["before", "during"])("takes the console with it, when aborted %s the call", async (when) => {
    const { mock, line, channel, settle } = await opened();
    if (name !== "read") mock.holdNext(name);
    const controller = new AbortController();
    if (when === "before") controller.abort();
    const pending = codeOf(call(line, controller.signal));
    await settle();
    controller.abort();
    expect([await pending, await laterCalls(line)]).toEqual(["aborted", ["closed", "closed", "closed"]]);
    await settle();
    expect([channel.closeCalls, channel.input]).toEqual([1, ""]);
  });
});
