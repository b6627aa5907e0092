import { randomFillSync } from "node:crypto";
import { EventEmitter, getEventListeners, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { MessageChannel } from "node:worker_threads";
import {
  createPeer,
  jsonTransport,
  MAX_MESSAGE_BYTES,
  memoryPair,
  portTransport,
  RpcError,
  receiveStream,
  relay,
  sendStream,
  webSocketTransport,
} from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { jsonChannel } from "../json-channel.ts";

const ports = (wrap) => () => {
  const { port1, port2 } = new MessageChannel();
  return [portTransport(wrap(port1)), portTransport(wrap(port2))];
};

const pipes = (codec) => () => {
  const [there, back] = [new PassThrough(), new PassThrough()];
  return [
    streamTransport({ input: back, output: there, codec }),
    streamTransport({ input: there, output: back, codec }),
  ];
};

const wires = {
  memory: () => memoryPair(),
  "memory with latency": () => memoryPair({ latencyMs: 2 }),
  "Node ports": ports((port) => port),
  "ports with the DOM's interface": ports((port) => ({
    postMessage: port.postMessage.bind(port),
    addEventListener: port.addEventListener.bind(port),
    removeEventListener: port.removeEventListener.bind(port),
    start: port.start.bind(port),
    close: port.close.bind(port),
  })),
  "ports with Electron's interface": ports((port) => {
    const emitter = new EventEmitter();
    return Object.assign(emitter, {
      postMessage: port.postMessage.bind(port),
      start: () => port.on("message", (data) => emitter.emit("message", { data, ports: [] })),
      close: port.close.bind(port),
    });
  }),
  async WebSocket() {
    const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
    onTestFinished(() => server.close());
    await once(server, "listening");
    const client = webSocketTransport(new WebSocket(`ws://127.0.0.1:${server.address().port}`));
    return [client, webSocketTransport((await once(server, "connection"))[0])];
  },
  "MessagePack on pipes": pipes("msgpack"),
  "JSON on pipes": pipes("json"),
  async "a unix socket"() {
    const folder = mkdtempSync(join(tmpdir(), "rpc-"));
    const server = createServer().listen(join(folder, "s"));
    onTestFinished(() => {
      server.close();
      rmSync(folder, { recursive: true });
    });
    const near = connect(join(folder, "s"));
    const [far] = await once(server, "connection");
    return [near, far].map((socket) => streamTransport({ input: socket, output: socket }));
  },
  "JSON postMessage": () => jsonChannel().map(jsonTransport),
  "a relay"() {
    const [a, b] = memoryPair();
    const [c, d] = jsonChannel().map(jsonTransport);
    relay(b, c);
    return [a, d];
  },
  "a transport written by hand"() {
    const bus = new EventEmitter();
    const end = (mine, theirs) => ({
      send: (message) => setImmediate((copy) => bus.emit(theirs, copy), structuredClone(message)),
      listen: (onMessage, onClose) => bus.on(mine, onMessage).once("close", onClose),
      close: (reason) => setImmediate(() => bus.emit("close", reason)),
    });
    return [end("a", "b"), end("b", "a")];
  },
};

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

describe.each(Object.keys(wires))("over %s", (name) => {
  async function peers() {
    const transports = await wires[name]();
    const [a, b] = transports.map((transport) => createPeer(transport));
    onTestFinished(() => {
      a.close();
      b.close();
    });
    a.handle("echo", (params) => params);
    b.handle("echo", (params) => params);
    return { a, b, transports };
  }

  test("either side can call the other", async () => {
    const { a, b } = await peers();
    const value = { text: "é—😀\0", list: [1, -2.5, null, true, 2 ** 40], deep: nested(62) };
    expect(await Promise.all([a.call("echo", value), b.call("echo", value)])).toEqual([value, value]);
  });

  test("all 256 byte values arrive unchanged, as a plain Uint8Array", async () => {
    const { a } = await peers();
    const bytes = Uint8Array.from({ length: 256 }, (_, value) => value);
    expect(await a.call("echo", { bytes })).toStrictEqual({ bytes });
  });

  test("a view sends only its own bytes, and the caller's buffer is left alone", async () => {
    const { a, b } = await peers();
    // Random, because what arrives may lie in Node's pool of buffers, among the leftovers of other tests.
    const whole = randomFillSync(new Uint8Array(100_000));
    b.handle("look", ({ view }) => ({
      bytes: [...view],
      hasLeaked: Buffer.from(view.buffer).includes(whole.subarray(13, 29)),
    }));
    whole.set([1, 2, 3], 10);
    const call = a.call("look", { view: whole.subarray(10, 13) });
    expect([whole.length, whole[10]]).toEqual([100_000, 1]);
    whole[10] = 9;
    const { bytes, hasLeaked } = await call;
    expect(bytes).toEqual([1, 2, 3]);
    // A transport of the user's own answers for its own copying.
    expect(hasLeaked).toBe(name === "a transport written by hand");
  });

  test("handlers start in the order sent", async () => {
    const { a, b } = await peers();
    const seen = [];
    b.handle("note", async ({ n }) => seen.push(n));
    const order = Array.from({ length: 200 }, (_, n) => n);
    await Promise.all(order.map((n) => (n % 2 ? a.call("note", { n }) : a.notify("note", { n }))));
    expect(seen).toEqual(order);
  });

  test("errors keep their code and data, and no stack crosses", async () => {
    const { a, b } = await peers();
    b.handle("deny", () => Promise.reject(new RpcError("denied", "no", { why: [1] })));
    b.handle("crash", function faultyHandler() {
      throw new TypeError("broke");
    });
    await expect(a.call("deny")).rejects.toMatchObject({ code: "denied", message: "no", data: { why: [1] } });
    await expect(a.call("nothing")).rejects.toMatchObject({ code: "unavailable" });
    const error = await a.call("crash").catch((thrown) => thrown);
    expect([error.code, error.message, error.data]).toEqual(["failed", "broke", undefined]);
    expect(error.stack).not.toContain("faultyHandler");
  });

  test("an abort rejects the call and reaches the handler, leaving no listener", async () => {
    const { a, b } = await peers();
    const signals = [];
    b.handle("wait", (_, { signal }) => new Promise(() => signals.push(signal)));
    const controller = new AbortController();
    const call = a.call("wait", {}, controller);
    await a.call("echo", {}, controller);
    controller.abort();
    await expect(call).rejects.toMatchObject({ code: "aborted" });
    await expect.poll(() => signals[0].aborted).toBe(true);
    expect(getEventListeners(controller.signal, "abort")).toEqual([]);
  });

  test.each(["a", "b"])("closing side %s rejects pending and later calls, with the reason", async (side) => {
    const both = await peers();
    const signals = [];
    both.b.handle("wait", (_, { signal }) => new Promise(() => signals.push(signal)));
    const call = both.a.call("wait");
    await both.a.call("echo");
    both[side].close(new Error("going home"));
    await expect(call).rejects.toMatchObject({ code: "closed", message: "going home" });
    await expect(both.a.call("echo")).rejects.toMatchObject({ code: "closed" });
    await expect.poll(() => signals[0].aborted).toBe(true);
  });

  test("what cannot be sent rejects that call alone", async () => {
    const { a, b } = await peers();
    const cycle = {};
    cycle.self = cycle;
    b.handle("huge", () => new Uint8Array(MAX_MESSAGE_BYTES));
    const unsendable = [
      new Uint8Array(MAX_MESSAGE_BYTES),
      "€".repeat(2_000_000),
      nested(64),
      cycle,
      new Map(),
      () => {},
      1n,
    ];
    for (const value of unsendable) await expect(a.call("echo", { value })).rejects.toMatchObject({ code: "invalid" });
    await expect(a.call("huge")).rejects.toMatchObject({ code: "invalid" });
    expect((await a.call("echo", { big: new Uint8Array(2_000_000) })).big.length).toBe(2_000_000);
  });

  test("a malformed message closes the connection with a reason", async () => {
    const { a, transports } = await peers();
    transports[0].send({ jsonrpc: "2.0", method: 5 });
    expect((await a.closed).message).toMatch(/Bad message: expected a method/);
  });

  test("a stream many windows long arrives whole", async () => {
    const { a, b } = await peers();
    const options = { id: "s", window: 32_768 };
    const sent = Buffer.from(Uint8Array.from({ length: 400_000 }, (_, at) => at * 7));
    const chunks = [];
    const ended = new Promise((end, fail) =>
      receiveStream(b, options, { data: (chunk) => chunks.push(chunk), end, fail }),
    );
    const sender = sendStream(a, options);
    for (let at = 0; at < sent.length; at += 5000) await sender.write(sent.subarray(at, at + 5000));
    sender.end({ code: 3 });
    expect(await ended).toEqual({ code: 3 });
    expect(Buffer.concat(chunks).equals(sent)).toBe(true);
  });
});
