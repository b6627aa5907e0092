import { once } from "node:events";
import { HEARTBEAT_MS, MAX_MESSAGE_BYTES, MAX_QUEUED_INPUTS, MAX_UNSENT_MESSAGES } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { createMockHost } from "@pstdio/host-mock";
import { connectToServer } from "@pstdio/sdk";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { afterEach, describe, expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { connect, dial, size, start } from "./client.ts";

afterEach(() => vi.useRealTimers());

const everyByte = Buffer.from(Array.from({ length: 256 }, (_, value) => value));

async function setUp(options) {
  const mock = createMockHost();
  const server = await start(mock);
  return { mock, server, client: await connect(server, options) };
}

/** A host whose one program starts when the test says so, and which records what reaches it in order. */
function slowHost() {
  const log = [];
  const state = { log, start: undefined, signal: undefined };
  const open = (_, output, signal) =>
    new Promise((resolve) => {
      state.signal = signal;
      state.start = () =>
        resolve({
          write: async (bytes) => void log.push(Buffer.from(bytes).toString()),
          resize: async (cols, rows) => void log.push(`[${cols}x${rows}]`),
          kill: async (name) => output.end({ code: null, signal: name }),
          close: async () => {},
        });
    });
  return Object.assign(state, { host: createHost({ provider: { capabilities: ["terminal", "programs"], open } }) });
}

describe("the JSON dialect", () => {
  test("carries every byte both ways, then the exit, then closes with 1000", async () => {
    const { mock, client } = await setUp();
    await client.open(["tool", "-x"]);
    const [channel] = mock.channels;
    expect(channel.request).toMatchObject({ command: ["tool", "-x"], ...size });
    client.write(everyByte);
    await expect.poll(() => Buffer.concat(channel.writes)).toEqual(everyByte);
    channel.emit(everyByte);
    channel.exit(3);
    expect((await client.closed).code).toBe(1000);
    expect(client.messages[0]).toEqual({ type: "open", sessionId: expect.any(String) });
    expect(client.all("title")).toEqual([{ type: "title", title: "tool" }]);
    expect(client.bytes()).toEqual(everyByte);
    expect(client.messages.at(-1)).toEqual({ type: "exit", code: 3, signal: null });
  });

  test("ignores input before open, and keeps it in order from then on", async () => {
    const slow = slowHost();
    const client = await connect(await start(slow.host));
    client.write("early");
    client.send({ type: "resize", cols: 1, rows: 1 });
    client.send({ type: "kill" });
    client.send({ type: "open", request: size });
    client.write("a");
    client.send({ type: "resize", cols: 100, rows: 30 });
    const many = Array.from({ length: 6000 }, (_, index) => `${index},`);
    for (const text of many) client.write(text);
    await client.roundTrip();
    await expect.poll(() => slow.start).toBeDefined();
    slow.start();
    client.write("z");
    await expect.poll(() => client.all("error")[0] ?? slow.log.join("")).toBe(`a[100x30]${many.join("")}z`);
  });

  test.each([
    ["messages", MAX_QUEUED_INPUTS + 1, 1],
    ["bytes", 9, 2 * 1024 * 1024],
  ])("refuses too many %s while the session opens", async (_, count, length) => {
    const slow = slowHost();
    const client = await connect(await start(slow.host));
    client.send({ type: "open", request: size });
    for (let index = 0; index < count; index++) client.write(Buffer.alloc(length));
    expect((await client.closed).code).toBe(1008);
    expect(client.messages).toEqual([{ type: "error", message: expect.stringContaining("may wait for the session") }]);
    await expect.poll(() => slow.signal.aborted).toBe(true);
    slow.start();
  });

  test("kills with the signal given, even straight after open", async () => {
    const { mock, client } = await setUp();
    client.send({ type: "open", request: size });
    client.send({ type: "kill", signal: "SIGTERM" });
    expect((await client.closed).code).toBe(1000);
    expect(mock.channels[0].signals[0]).toBe("SIGTERM");
    expect(client.messages.at(-1)).toEqual({ type: "exit", code: null, signal: "SIGTERM" });
  });

  test("refuses a second open, and ends the first session", async () => {
    const { mock, client } = await setUp();
    await client.open();
    client.send({ type: "open", request: size });
    expect((await client.closed).code).toBe(1008);
    expect(client.messages.at(-1)).toEqual({ type: "error", message: expect.stringContaining("one session") });
    await expect.poll(() => mock.channels.map((channel) => channel.closed)).toEqual([true]);
  });

  const json = JSON.stringify;
  test.each([
    ["text that is not JSON", "{", 1008, /valid JSON/],
    ["null", "null", 1008, /the message must be/],
    ["an unknown type", json({ type: "run" }), 1008, /type must be one of/],
    ["a binary frame", Buffer.from("{}"), 1008, /JSON text/],
    ["an open with no request", json({ type: "open" }), 1008, /request must be an object/],
    ["a bad size", json({ type: "open", request: { cols: 0, rows: 24 } }), 1008, /request.cols must be .* got 0/],
    ["a bad resize", json({ type: "resize", cols: 80, rows: 1.5 }), 1008, /rows must be an integer/],
    ["text in place of base64", json({ type: "write", data: "ls -l\n" }), 1008, /data must be base64/],
    ["base64 cut short", json({ type: "write", data: "YWJjZ" }), 1008, /data must be base64/],
    ["a space inside base64", json({ type: "write", data: "YW Jj ZA" }), 1008, /data must be base64/],
    ["an unknown signal", json({ type: "kill", signal: "SIGNOPE" }), 1008, /signal must be one of/],
    ["an oversized message", " ".repeat(MAX_MESSAGE_BYTES + 1), 1009, /at most 4194304 bytes/],
  ])("answers %s with an error, starts nothing and harms no other session", async (_, frame, code, message) => {
    const { mock, server, client } = await setUp();
    const bystander = await connect(server);
    await bystander.open(["tool"]);
    client.socket.send(frame);
    client.send({ type: "open", request: size });
    expect((await client.closed).code).toBe(code);
    expect(client.messages).toEqual([{ type: "error", message: expect.stringMatching(message) }]);
    mock.channels[0].emit("alive");
    await expect.poll(bystander.text).toBe("alive");
    expect(mock.channels).toHaveLength(1);
  });

  test("takes a write as large as a message can hold", async () => {
    const { mock, client } = await setUp();
    await client.open(["tool"]);
    const bytes = Buffer.alloc((MAX_MESSAGE_BYTES / 4) * 3 - 30, everyByte);
    client.write(bytes);
    await expect.poll(() => client.all("error")[0] ?? Buffer.concat(mock.channels[0].writes).length).toBe(bytes.length);
    expect(bytes.equals(Buffer.concat(mock.channels[0].writes))).toBe(true);
  });

  test("holds a program back while the client does not read, and loses nothing", async () => {
    const { mock, server, client } = await setUp();
    const other = await connect(server);
    await client.open(["tool"]);
    client.socket.pause();
    const [chunk, total] = [Buffer.alloc(64 * 1024, "y"), 384];
    let written = 0;
    (async () => {
      for (; written < total; written++) await mock.channels[0].emit(chunk);
      mock.channels[0].exit(0);
    })();
    for (let before = -1; before !== written; ) {
      before = written;
      for (let turn = 0; turn < 20; turn++) await other.roundTrip();
    }
    expect(written).toBeLessThan(total / 2);
    client.socket.resume();
    expect((await client.closed).code).toBe(1000);
    expect(client.bytes().length).toBe(total * chunk.length);
  });

  test("closes a socket with no session when the host is disposed", async () => {
    const { mock, client } = await setUp();
    await mock.dispose();
    expect((await client.closed).code).toBe(1011);
  });
});

describe("a socket's life", () => {
  test.each(["close", "terminate"])("the session ends when the client calls %s", async (how) => {
    const { mock, client } = await setUp();
    await client.open();
    client.socket[how]();
    await expect.poll(() => mock.channels[0].closed).toBe(true);
  });

  test("the heartbeat ends a silent socket's session and spares one that answers", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    const { mock, server, client: silent } = await setUp({ autoPong: false });
    const live = await connect(server);
    await silent.open();
    await live.open();
    for (let beat = 0; beat < 3; beat++) {
      vi.advanceTimersByTime(HEARTBEAT_MS);
      await once(live.socket, "ping");
      await live.roundTrip();
    }
    expect((await silent.closed).code).toBe(1006);
    await expect.poll(() => mock.channels.map((channel) => channel.closed)).toEqual([true, false]);
  });

  test("a client that keeps asking and never reads is closed, with the reason", async () => {
    const { mock, client } = await setUp();
    await client.open();
    client.socket.pause();
    const payload = Buffer.alloc(125);
    for (let sent = 0; !mock.channels[0].closed && sent < 8 * MAX_UNSENT_MESSAGES; sent += 1000) {
      for (let index = 0; index < 1000; index++) client.socket.ping(payload);
      await new Promise(setImmediate);
    }
    await expect.poll(() => mock.channels[0].closed).toBe(true);
    client.socket.resume();
    expect(await client.closed).toEqual({ code: 1008, reason: expect.stringContaining("not reading") });
  });
});

describe("the pstdio.rpc subprotocol", () => {
  test("gives a whole peer, whose sessions end with it", async () => {
    const mock = createMockHost();
    const { url, token } = await start(mock);
    const peer = connectToServer(url, { token, WebSocket });
    const bridge = createTerminalSessionBridge(createGuestHost(peer));
    const sessions = [await bridge.openSession(size), await bridge.openSession({ ...size, command: ["tool"] })];
    const received = [];
    sessions[1].onData((chunk) => received.push(chunk));
    mock.channels[1].emit(everyByte);
    await expect.poll(() => Buffer.concat(received)).toEqual(everyByte);
    peer.close();
    await expect.poll(() => mock.channels.map((channel) => channel.closed)).toEqual([true, true]);
  });

  test("rejects the calls of a peer with a wrong token", async () => {
    const { url } = await start(createMockHost());
    const peer = connectToServer(url, { token: "wrong", WebSocket });
    await expect(peer.call("terminal.session", { operation: "open", request: size })).rejects.toThrow("401");
  });

  test.each([
    ["a malformed", Buffer.from([0xc1]), /^Bad message: /],
    ["an oversized", Buffer.alloc(MAX_MESSAGE_BYTES + 1), /at most 4194304 bytes/],
  ])("closes on %s message with a reason, and harms no other session", async (_, frame, expected) => {
    const { mock, server, client: bystander } = await setUp();
    await bystander.open(["tool"]);
    const socket = dial(server, { protocols: ["pstdio.rpc"] });
    await once(socket, "open");
    socket.send(frame);
    const [, reason] = await once(socket, "close");
    expect(`${reason}`).toMatch(expected);
    mock.channels[0].emit("alive");
    await expect.poll(bystander.text).toBe("alive");
  });
});
