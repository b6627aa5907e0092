import { getEventListeners } from "node:events";
import { createConsoleClient } from "@pstdio/console-client";
import { CLOSE_TIMEOUT_MS } from "@pstdio/contract";
import { createMockHost, createMockProvider } from "@pstdio/host-mock";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const grant = { appId: "app", capabilities: ["system.console"] };
const bytes = (text) => new TextEncoder().encode(text);
const codeOf = (call) =>
  call.then(
    () => "ok",
    (error) => error.code,
  );

function windowOn(mock, given = grant) {
  const guest = mock.connect(given);
  const client = createConsoleClient(guest.peer);
  const open = async (options, signal) =>
    client.console.open({ binding: (await client.environment.get()).binding, ...options }, signal);
  /** Resolves once the host has handled everything that was sent before. */
  const settle = async () => {
    await client.environment.get();
    await new Promise(setImmediate);
  };
  return { guest, client, open, settle };
}

function setUp(options) {
  const mock = createMockHost({ clock: "manual", ...options });
  onTestFinished(() => mock.dispose());
  return { mock, ...windowOn(mock) };
}

async function opened(options) {
  const all = setUp(options);
  const line = await all.open();
  return { ...all, line, channel: all.mock.channels[0] };
}

const laterCalls = (line) => Promise.all([line.read(), line.write("x"), line.resize(9, 9)].map(codeOf));

describe("permission and binding", () => {
  test("the grant and the device are checked separately", async () => {
    const { mock, open } = setUp({ device: { capabilities: ["files"] } });
    expect(await codeOf(open())).toBe("unavailable");
    expect(await codeOf(windowOn(mock, { appId: "b", capabilities: ["terminal"] }).open())).toBe("denied");
    expect(mock.channels).toEqual([]);
  });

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
