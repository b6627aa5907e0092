import { once } from "node:events";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { MessageChannel } from "node:worker_threads";
import { createPeer, MAX_MESSAGE_BYTES, portTransport, RpcError, webSocketTransport } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";

function rawSide(codec) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const peer = createPeer(streamTransport({ input, output, codec }));
  peer.handle("echo", (params) => params);
  return { peer, input, output };
}

function lineSide() {
  const side = rawSide("json");
  const lines = createInterface({ input: side.output })[Symbol.asyncIterator]();
  return {
    ...side,
    send: (message) => side.input.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`),
    next: async () => JSON.parse((await lines.next()).value),
  };
}

const framed = (bytes) => {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return Buffer.concat([length, Buffer.from(bytes)]);
};

test("a stock JSON-RPC client needs no handshake, and finds the code in error.data", async () => {
  const { peer, send, next } = lineSide();
  peer.handle("deny", () => Promise.reject(new RpcError("denied", "no")));
  send({ id: "a", method: "echo", params: { bytes: { $bytes: "AP8=" } }, extra: 1 });
  expect(await next()).toEqual({ jsonrpc: "2.0", id: "a", result: { bytes: { $bytes: "AP8=" } } });
  send({ id: 0, method: "deny" });
  expect(await next()).toEqual({
    jsonrpc: "2.0",
    id: 0,
    error: { code: -32002, message: "no", data: { code: "denied" } },
  });
  send({ id: 1, method: "missing" });
  expect((await next()).error).toMatchObject({ code: -32601, data: { code: "unavailable" } });
});

test("cancellation is $/cancelRequest, and a stock server's errors get a code", async () => {
  const { peer, send, next } = lineSide();
  const controller = new AbortController();
  peer.call("slow", {}, controller).catch(() => {});
  const { id } = await next();
  controller.abort();
  expect(await next()).toEqual({ jsonrpc: "2.0", method: "$/cancelRequest", params: { id } });
  for (const [number, code] of [
    [-32601, "unavailable"],
    [-32602, "invalid"],
    [-32001, "failed"],
  ]) {
    const call = peer.call("x");
    send({ id: (await next()).id, error: { code: number, message: "m" } });
    await expect(call).rejects.toMatchObject({ code, message: "m" });
  }
});

test("JSON lines may have a BOM, CRLF and blank lines between them", async () => {
  const { input, next } = lineSide();
  input.write('\uFEFF{"jsonrpc":"2.0","id":1,"method":"echo","params":[1]}\r\n\r\n{"jsonrpc":"2.0",');
  input.write('"id":2,"method":"echo","params":[2]}\r\n');
  expect([(await next()).result, (await next()).result]).toEqual([[1], [2]]);
});

test.each([
  ["json", "text that is not JSON", "secret\n", /expected JSON$/],
  ["json", "a batch", "[]\n", /one object/],
  ["json", "bad base64", '{"jsonrpc":"2.0","method":"x","params":{"$bytes":"!!!!"}}\n', /base64/],
  ["json", "a line that never ends", "x".repeat(MAX_MESSAGE_BYTES + 1), /at most 4194304 bytes/],
  ["json", "deep nesting", `${"[".repeat(100_000)}${"]".repeat(100_000)}\n`, /nested at most 64/],
  ["json", "a field named __proto__", '{"jsonrpc":"2.0","method":"x","params":{"__proto__":{}}}\n', /__proto__/],
  ["msgpack", "a huge length", Buffer.from([0x7f, 0, 0, 0]), /at most 4194304 bytes/],
  ["msgpack", "deep nesting", framed(Buffer.alloc(1_000_000, 0x91)), /nested at most 64/],
  ["msgpack", "a header that claims a billion items", framed([0xdd, 0x40, 0, 0, 0]), /at most 4194304 bytes/],
  ["msgpack", "an extension", framed([0xd6, 0xff, 0, 0, 0, 0]), /extensions/],
  ["msgpack", "half a message", framed([0x82, 0xa1, 0x61]), /cut short/],
])("%s: %s closes the connection, with the reason", async (codec, _, bytes, reason) => {
  const { peer, input } = rawSide(codec);
  input.write(bytes);
  expect((await peer.closed).message).toMatch(reason);
});

test("a cycle or an oversized message on a port closes the connection", async () => {
  const cycle = { jsonrpc: "2.0", method: "x" };
  cycle.params = [cycle, cycle];
  for (const message of [cycle, { jsonrpc: "2.0", method: "x", params: new Uint8Array(MAX_MESSAGE_BYTES) }]) {
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(message);
    expect((await createPeer(portTransport(port1)).closed).message).toMatch(/Bad message: A message may be/);
  }
});

test("a WebSocket carries binary frames, and answers text with text", async () => {
  const server = new WebSocketServer({ port: 0, host: "127.0.0.1" });
  onTestFinished(() => server.close());
  server.on("connection", (socket) => {
    const peer = createPeer(webSocketTransport(socket));
    peer.handle("echo", (params) => params);
    peer.notify("bytes", new Uint8Array(3000));
  });
  await once(server, "listening");
  const socket = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const [frame, isBinary] = await once(socket, "message");
  expect([isBinary, frame.length < 3100]).toEqual([true, true]);
  socket.send('{"jsonrpc":"2.0","id":1,"method":"echo","params":[1]}');
  expect(JSON.parse((await once(socket, "message"))[0])).toEqual({ jsonrpc: "2.0", id: 1, result: [1] });
  socket.close();
});

test.each(["msgpack", "json"])("%s carries any data, however the stream is cut", async (codec) => {
  const data = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.constant(null), fc.boolean(), fc.maxSafeInteger(), fc.integer({ min: -70_000, max: 70_000 })),
      fc.double({ noNaN: true, noDefaultInfinity: true }).filter((number) => number !== 0),
      fc.string({ unit: "grapheme", maxLength: 300, size: "max" }),
      fc.uint8Array({ maxLength: 300, size: "max" }),
      fc.array(tie("value"), { maxLength: 18 }),
      fc.dictionary(fc.stringMatching(/^[a-z]+$/), tie("value"), { noNullPrototype: true, maxKeys: 18 }),
    ),
  })).value;
  const property = fc.asyncProperty(data, fc.integer({ min: 1, max: 500 }), async (value, cut) => {
    const [near, far] = [rawSide(codec), rawSide(codec)];
    near.output.on("data", (bytes) => {
      for (let at = 0; at < bytes.length; at += cut) far.input.write(bytes.subarray(at, at + cut));
    });
    far.output.pipe(near.input);
    expect(await near.peer.call("echo", [value])).toEqual([value]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
