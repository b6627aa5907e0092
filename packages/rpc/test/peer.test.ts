import { getEventListeners } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";
import {
  createPeer,
  isRpcError,
  jsonTransport,
  MAX_CALLS_IN_PROGRESS,
  memoryPair,
  portTransport,
  RpcError,
} from "@pstdio/rpc";
import { afterEach, expect, test, vi } from "vitest";
import { jsonChannel } from "./json-channel.ts";

const pair = (options) => memoryPair(options).map((transport) => createPeer(transport));
const never = () => new Promise(() => {});

afterEach(() => vi.useRealTimers());

test("isRpcError knows an error from another copy of the package", async () => {
  vi.resetModules();
  const copy = await import("@pstdio/rpc");
  const error = new copy.RpcError("busy", "later");
  expect(error).not.toBeInstanceOf(RpcError);
  expect([isRpcError(error), isRpcError(error, "busy"), isRpcError(error, "closed")]).toEqual([true, true, false]);
  expect([null, "busy", Object.assign(new Error(), { code: "busy" })].some((other) => isRpcError(other))).toBe(false);
});

test("an error whose data cannot be sent still has its code, message and reason", async () => {
  const [a, b] = pair();
  b.handle("x", () => Promise.reject(new RpcError("busy", "At a menu", new Map(), "menu")));
  const error = await a.call("x").catch((thrown) => thrown);
  expect([error.code, error.message, error.reason, error.data]).toEqual(["busy", "At a menu", "menu", undefined]);
});

test("a signal that has already fired sends nothing", async () => {
  const send = vi.fn();
  const peer = createPeer({ send, listen() {}, close() {} });
  await expect(peer.call("x", {}, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
  expect(send).not.toHaveBeenCalled();
});

test("calls that succeed, fail or are closed leave no listener on their signal", async () => {
  const [a, b] = pair();
  const { signal } = new AbortController();
  b.handle("ok", () => 1);
  b.handle("wait", never);
  const calls = ["ok", "unknown", "wait"].flatMap((method) =>
    Array.from({ length: 20 }, () => a.call(method, {}, { signal })),
  );
  const settled = Promise.allSettled(calls);
  await a.call("ok");
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
  a.close();
  await settled;
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("beyond the cap calls are busy, but closing and cancelling get through", async () => {
  const [a, b] = pair();
  b.handle("wait", (_, { signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", resolve)).then(() => {}),
  );
  b.handle("ping", () => "pong");
  b.handle("close", () => "closed", { neverBusy: () => true });
  const first = new AbortController();
  for (let n = 0; n < MAX_CALLS_IN_PROGRESS; n++) a.call("wait", {}, n ? {} : first).catch(() => {});
  await expect(a.call("ping")).rejects.toMatchObject({ code: "busy" });
  expect(await a.call("close")).toBe("closed");
  first.abort();
  await expect.poll(() => a.call("ping")).toBe("pong");
});

test("large calls in progress are capped by their weight", async () => {
  const [a, b] = pair();
  b.handle("hold", never);
  const calls = Array.from({ length: 30 }, () => a.call("hold", { bytes: new Uint8Array(3_000_000) }));
  await expect(Promise.race(calls)).rejects.toMatchObject({ code: "busy" });
});

test("a flood of notifications that never finish closes the connection", async () => {
  const [a, b] = pair();
  b.handle("hold", never);
  await a.call("unknown").catch(() => {});
  for (let n = 0; n <= 2 * MAX_CALLS_IN_PROGRESS; n++) a.notify("hold");
  expect((await a.closed).message).toMatch(/Too many calls/);
});

test("a transport that throws on send closes the peer", async () => {
  const send = () => {
    throw new Error("cable cut");
  };
  await expect(createPeer({ send, listen() {}, close() {} }).call("x")).rejects.toMatchObject({
    code: "closed",
    message: "cable cut",
  });
});

test("a call rejects with closed when the other side's port closes under it", async () => {
  const { port1, port2 } = new MessageChannel();
  port2.on("message", () => port2.close());
  await expect(createPeer(portTransport(port1)).call("x")).rejects.toMatchObject({ code: "closed" });
});

test("a Worker can be called, and its exit closes the peer", async () => {
  const source = `const { parentPort } = require("node:worker_threads");
    parentPort.on("message", ({ id, method }) => method === "exit" ? process.exit() : parentPort.postMessage({ jsonrpc: "2.0", id, result: 7 }));`;
  const peer = createPeer(portTransport(new Worker(source, { eval: true })));
  expect(await peer.call("x")).toBe(7);
  await expect(peer.call("exit")).rejects.toMatchObject({ code: "closed" });
});

test("the memory pair is asynchronous, and takes its latency each way", async () => {
  vi.useFakeTimers();
  const [a, b] = pair({ latencyMs: 25 });
  const [handler, answered] = [vi.fn(), vi.fn()];
  b.handle("x", handler);
  a.call("x").then(answered);
  await vi.advanceTimersByTimeAsync(24);
  expect(handler).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(25);
  expect([handler.mock.calls.length, answered.mock.calls.length]).toEqual([1, 0]);
  await vi.advanceTimersByTimeAsync(1);
  expect(answered).toHaveBeenCalled();
});

test("two eager peers in memory do not starve timers", async () => {
  const [a, b] = pair();
  b.handle("x", () => 1);
  let fired = false;
  setTimeout(() => (fired = true));
  for (let calls = 0; !fired && calls < 1e6; calls++) await a.call("x");
  expect(fired).toBe(true);
});

test("the JSON transport ignores the app's own messages, and a signal closes it", async () => {
  const [extension, webview] = jsonChannel();
  const panel = new AbortController();
  createPeer(jsonTransport({ ...extension, signal: panel.signal })).handle("x", () => 1);
  const peer = createPeer(jsonTransport(webview));
  for (const own of ["text", null, { type: "save", id: 1, method: "x" }, [1]]) webview.post(own);
  expect(await peer.call("x")).toBe(1);
  panel.abort();
  await expect(peer.call("x")).rejects.toMatchObject({ code: "closed" });
});

test("a webview that reloads starts clean, and what it held is released", async () => {
  const [extension, webview] = jsonChannel();
  const host = createPeer(jsonTransport(extension));
  const held = [];
  host.handle("hold", (_, { signal }) => new Promise(() => held.push(signal, host.signal)));
  host.handle("x", () => 1);
  const before = createPeer(jsonTransport(webview));
  before.handle("ask", never);
  void before.call("hold");
  const asked = host.call("ask").catch((error) => error.code);
  await before.call("x");

  webview.unload();
  expect(await createPeer(jsonTransport(webview)).call("x")).toBe(1);
  expect(await asked).toBe("closed");
  expect([...held, host.signal].map((signal) => signal.aborted)).toEqual([true, true, false]);
});
