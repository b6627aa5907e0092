import { CLOSE_TIMEOUT_MS } from "@pstdio/contract";
import { createMockProvider } from "@pstdio/host-mock";
import { describe, expect, test } from "vitest";
import { bytes, laterCalls, opened, setUp, windowOn } from "../../../../../test/support/consoles.ts";
import { codeOf } from "../../../../../test/support/driving.ts";

describe("permission and binding", () => {
  test("the grant and the device are checked separately", async () => {
    const { mock, open } = setUp({ device: { capabilities: ["files"] } });
    expect(await codeOf(open())).toBe("unavailable");
    expect(await codeOf(windowOn(mock, { appId: "b", capabilities: ["terminal"] }).open())).toBe("denied");
    expect(mock.channels).toEqual([]);
  });

  test("a binding that is no longer current is closed, even on the same device", async () => {
    const { guest, client, open } = setUp();
    const device = createMockProvider();
    guest.bind(device);
    const { binding } = await client.environment.get();
    guest.bind(device);
    expect([await codeOf(open({ binding })), device.channels]).toEqual(["closed", []]);
  });
});

describe("calls", () => {
  test("the size is 80 by 24 unless given, within its bounds", async () => {
    const { mock, open, line, channel } = await opened();
    await open({ cols: 500, rows: 2 });
    await line.resize(2, 300);
    expect(mock.channels.map(({ request }) => request)).toEqual([
      { cols: 80, rows: 24 },
      { cols: 500, rows: 2 },
    ]);
    for (const [cols, rows] of [
      [1, 24],
      [501, 24],
      [80, 1],
      [80, 301],
      [80.5, 24],
      ["80", 24],
      [Number.NaN, 24],
      [80, null],
    ]) {
      expect([await codeOf(open({ cols, rows })), await codeOf(line.resize(cols, rows))]).toEqual([
        "invalid",
        "invalid",
      ]);
    }
    await expect(line.resize(0, 24)).rejects.toThrow("cols must be an integer from 2 to 500, got 0");
    expect([mock.channels.length, channel.sizes]).toEqual([2, [{ cols: 2, rows: 300 }]]);
  });

  test("a device with no size cannot be resized, but reads and writes", async () => {
    const { line, channel } = await opened({ device: { fixedSize: true } });
    void channel.emit("a");
    expect([line.resizable, await laterCalls(line)]).toEqual([false, ["ok", "ok", "unavailable"]]);
  });

  test("the three slots work side by side, and a taken one is busy in the client and in the host", async () => {
    const { mock, guest, line, channel } = await opened();
    const holds = [mock.holdNext("write"), mock.holdNext("resize")];
    const pending = [line.read(), line.write("first"), line.resize(10, 10)];
    await Promise.all(holds.map(({ reached }) => reached));
    expect(await laterCalls(line)).toEqual(["busy", "busy", "busy"]);
    const params = { id: line.id, data: bytes("raw"), cols: 5, rows: 5 };
    const raw = ["read", "write", "resize"].map((name) => codeOf(guest.peer.call(`console.${name}`, params)));
    expect(await Promise.all(raw)).toEqual(["busy", "busy", "busy"]);
    holds[1].release();
    await pending[2];
    holds[0].release();
    void channel.emit("out");
    expect(await Promise.all(pending)).toEqual([bytes("out"), undefined, undefined]);
    expect([channel.input, channel.sizes]).toEqual(["first", [{ cols: 10, rows: 10 }]]);
  });

  test("a console survives a failed resize, but not a failed write", async () => {
    const { mock, line, channel } = await opened();
    mock.failNext("resize");
    expect([await codeOf(line.resize(9, 9)), await codeOf(line.write("a"))]).toEqual(["failed", "ok"]);
    const reading = codeOf(line.read());
    mock.failNext("write", new Error("cable"));
    await expect(line.write(new Uint8Array(100_000))).rejects.toMatchObject({
      code: "failed",
      message: expect.stringContaining("cable"),
    });
    expect([await reading, await laterCalls(line)]).toEqual(["closed", ["closed", "closed", "closed"]]);
    expect([channel.input, channel.closeCalls]).toEqual(["a", 1]);
  });

  test("each close fails if the provider cannot close, or does not", async () => {
    const { mock, open, line, settle } = await opened();
    mock.failNext("close");
    expect([await codeOf(line.close()), await codeOf(line.close())]).toEqual(["failed", "failed"]);
    mock.holdNext("close");
    const closing = codeOf((await open()).close());
    await settle();
    await mock.advance(CLOSE_TIMEOUT_MS);
    expect([await closing, mock.channels.map(({ closeCalls }) => closeCalls)]).toEqual(["failed", [1, 1]]);
  });
});

describe("flow", () => {
  test("an app that has stopped reading can still write, resize and close", async () => {
    const { line, channel } = await opened();
    void channel.emit(new Uint8Array(1_000_000));
    await line.write("x");
    await line.resize(9, 9);
    await line.close();
    expect(channel).toMatchObject({ input: "x", sizes: [{ cols: 9, rows: 9 }], closed: true });
  });

  test.each([
    [[0], [], /an empty chunk/],
    [[65_537], [], /65537 bytes, over the limit/],
    [[1, 2], [1], /a second chunk before the first was acknowledged/],
  ])("a provider that sends chunks of %j fails that console alone", async (sent, delivered, message) => {
    const { mock, open, line, channel } = await opened();
    const other = await open();
    for (const length of sent) void channel.emitRaw(new Uint8Array(length));
    for (const length of delivered) expect(await line.read()).toHaveLength(length);
    await expect(line.read()).rejects.toMatchObject({ code: "failed", message: expect.stringMatching(message) });
    void mock.channels[1].emit("fine");
    expect([await laterCalls(other), channel.closeCalls]).toEqual([["ok", "ok", "ok"], 1]);
  });
});

describe("cancellation", () => {
  test("a channel that the provider delivers after the abort is closed once", async () => {
    const { mock, open, settle } = setUp();
    const [hold, controller] = [mock.holdNext("open"), new AbortController()];
    const opening = codeOf(open({}, controller.signal));
    await hold.reached;
    controller.abort();
    expect(await opening).toBe("aborted");
    await settle();
    hold.release();
    await settle();
    expect(mock.channels.map(({ closeCalls }) => closeCalls)).toEqual([1]);
  });

  test("the host too closes a console whose call is cancelled", async () => {
    const { guest, line, channel, settle } = await opened();
    const controller = new AbortController();
    const reading = codeOf(guest.peer.call("console.read", { id: line.id }, controller));
    controller.abort();
    await settle();
    expect([await reading, channel.closed]).toEqual(["aborted", true]);
  });
});

describe("ownership", () => {
  async function nearlyFull() {
    const all = setUp();
    await Promise.all(Array.from({ length: 15 }, () => all.open()));
    return all;
  }

  test("the seventeenth console of a window is busy, until one is closed", async () => {
    const { mock, open } = await nearlyFull();
    mock.failNext("open", new Error("no such port"));
    await expect(open()).rejects.toMatchObject({ code: "failed", message: "no such port" });
    const last = await open();
    expect([await codeOf(open()), await codeOf(windowOn(mock).open())]).toEqual(["busy", "ok"]);
    mock.channels[15].exit();
    expect([await last.read(), await codeOf(open())]).toEqual([null, "busy"]);
    await last.close();
    expect(await codeOf(open())).toBe("ok");
  });

  test.each([
    ["open", ({ open }, signal) => open({}, signal)],
    ["write", async ({ open }, signal) => (await open()).write("x", signal)],
    ["resize", async ({ open }, signal) => (await open()).resize(9, 9, signal)],
    ["close", async ({ open }) => (await open()).close()],
  ])("a place stays taken while the provider sits on a %s", async (operation, start) => {
    const all = await nearlyFull();
    const [hold, controller] = [all.mock.holdNext(operation), new AbortController()];
    void codeOf(start(all, controller.signal));
    await hold.reached;
    controller.abort();
    await all.settle();
    expect(await codeOf(all.open())).toBe("busy");
    hold.release();
    await all.settle();
    expect(await codeOf(all.open())).toBe("ok");
  });

  test("a close that failed keeps its place for good, across a new binding", async () => {
    const { mock, guest, open } = await nearlyFull();
    mock.failNext("close");
    await codeOf((await open()).close());
    guest.bind(createMockProvider());
    const outcomes = await Promise.all(Array.from({ length: 16 }, () => codeOf(open())));
    expect(outcomes).toEqual([...Array(15).fill("ok"), "busy"]);
  });

  test.each([
    ["is disconnected", ({ guest }) => guest.disconnect()],
    ["is bound to another device", ({ guest }) => guest.bind(createMockProvider())],
    ["is bound for review", ({ guest }) => guest.bind(createMockProvider(), { review: true })],
    ["loses the permission", ({ guest }) => guest.revoke("system.console")],
    ["loses the device capability", ({ guest }) => guest.bind(createMockProvider({ capabilities: [] }))],
    ["has its frame torn down", ({ guest }) => guest.peer.close()],
    ["is disposed", ({ guest }) => guest.dispose()],
  ])("a window's consoles end, and no other's, when it %s", async (_, end) => {
    const all = await opened();
    const { mock, line } = all;
    const bystander = await windowOn(mock).open();
    const holds = ["write", "resize", "open"].map((operation) => mock.holdNext(operation));
    const pending = Promise.all([laterCalls(line), codeOf(all.open())]);
    await Promise.all(holds.map(({ reached }) => reached));
    await end(all);
    expect([...(await pending).flat(), ...(await laterCalls(line))]).toEqual(Array(7).fill("closed"));
    holds[2].release();
    await expect.poll(() => mock.channels.map(({ closeCalls }) => closeCalls)).toEqual([1, 0, 1]);
    await Promise.all([line.close(), bystander.write("still here")]);
  });

  test("a console stays with its device, and the next one opens on the new device", async () => {
    const { guest, open, line, channel } = await opened();
    const device = createMockProvider();
    guest.bind(device);
    await (await open()).write("new");
    expect([await codeOf(line.write("old")), channel.input, device.channels.map(({ input }) => input)]).toEqual([
      "closed",
      "",
      ["new"],
    ]);
  });

  test("another window's id is answered exactly like one that never existed", async () => {
    const { mock, line, channel } = await opened();
    const { peer } = windowOn(mock).guest;
    for (const name of ["read", "ack", "write", "resize", "close"]) {
      const ask = (id) =>
        peer.call(`console.${name}`, { id, data: bytes("x"), cols: 9, rows: 9 }).catch((error) => error);
      const stolen = await ask(line.id);
      expect([stolen.code, stolen]).toEqual(["closed", await ask("never")]);
    }
    expect(line.id).toMatch(/^[0-9a-f]{24}$/);
    expect(channel).toMatchObject({ input: "", sizes: [], closeCalls: 0 });
  });
});
