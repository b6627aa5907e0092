import { UNCLAIMED_OUTPUT_BYTES } from "@pstdio/contract";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { expect, test, vi } from "vitest";

const request = { cols: 80, rows: 24 };

/** A `GuestHost` that is not ours. */
function otherHost(refused = []) {
  const calls = [];
  const listeners = new Set();
  const host = {
    async call(method, params) {
      calls.push([method, params]);
      if (refused.includes(params.operation)) throw new Error(`no ${params.operation}`);
      return params.operation === "open"
        ? { operation: "open", sessionId: "s1" }
        : { operation: params.operation, accepted: true };
    },
    onEvent(_, listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const push = (event) => [...listeners].map((listener) => listener({ sessionId: "s1", ...event }))[0];
  return { calls, listeners, push, open: () => createTerminalSessionBridge(host).openSession(request) };
}

test("opens in two calls, and sends the rest at once and unchanged", async () => {
  const { calls, open } = otherHost();
  const session = await open();
  const bytes = Uint8Array.of(1);
  session.write("text");
  session.write(bytes);
  session.resize(1, 2);
  void session.kill("SIGINT");
  const sessionId = "s1";
  expect(calls).toStrictEqual(
    [
      { operation: "open", request },
      { operation: "subscribe", sessionId },
      { operation: "write", sessionId, data: "text" },
      { operation: "write", sessionId, data: bytes },
      { operation: "resize", sessionId, cols: 1, rows: 2 },
      { operation: "kill", sessionId, signal: "SIGINT" },
    ].map((params) => ["terminal.session", params]),
  );
});

test("keeps early data and exit for the first handlers, in order, and then holds no listener", async () => {
  const { push, listeners, open } = otherHost();
  const session = await open();
  push({ kind: "title", title: "sh" });
  push({ kind: "data", chunk: Uint8Array.of(1) });
  push({ kind: "data", chunk: Uint8Array.of(9), sessionId: "other" });
  push({ kind: "exit", code: 9, signal: null, sessionId: "other" });
  push({ kind: "exit", code: 2, signal: null });
  expect(listeners.size).toBe(0);
  const seen = [];
  session.onExit((exit) => seen.push(exit));
  session.onTitle((title) => seen.push(title));
  session.onData((chunk) => seen.push(chunk));
  await expect.poll(() => seen).toEqual(["sh", Uint8Array.of(1), { code: 2, signal: null }]);
});

test("a handler that comes too late for some output is told so", async () => {
  const { push, open } = otherHost();
  const session = await open();
  push({ kind: "data", chunk: new Uint8Array(UNCLAIMED_OUTPUT_BYTES) });
  push({ kind: "data", chunk: Uint8Array.of(1, 2, 3) });
  const [chunks, onError] = [[], vi.fn()];
  session.onData((chunk) => chunks.push(chunk));
  session.onError(onError);
  expect([Buffer.concat(chunks).length, chunks.at(-1).at(-1)]).toEqual([UNCLAIMED_OUTPUT_BYTES, 3]);
  expect(onError.mock.calls).toEqual([[{ message: expect.stringMatching(/^3 bytes of output were dropped/) }]]);
});

test("hands a data handler's promise to the host, and survives a handler that throws", async () => {
  const reported = vi.spyOn(console, "error").mockImplementation(() => {});
  const { push, open } = otherHost();
  const session = await open();
  const [removed, acknowledged] = [vi.fn(), vi.fn()];
  let finish;
  session.onData(removed)();
  session.onData(() => JSON.parse("{"));
  session.onData(() => new Promise((resolve) => (finish = resolve)));
  const held = push({ kind: "data", chunk: Uint8Array.of(1) }).then(acknowledged);
  await new Promise(setImmediate);
  expect([removed, acknowledged, reported].map(({ mock }) => mock.calls.length)).toEqual([0, 0, 1]);
  finish();
  await held;
  reported.mockRestore();
});

test("a rejected write or resize goes to onError", async () => {
  const session = await otherHost(["write", "resize"]).open();
  const errors = [];
  session.onError((error) => errors.push(error));
  session.write("x");
  session.resize(1, 1);
  await expect.poll(() => errors).toEqual([{ message: "no write" }, { message: "no resize" }]);
});

test("a session that cannot be subscribed to is killed", async () => {
  const { open, calls, listeners } = otherHost(["subscribe"]);
  await expect(open()).rejects.toThrow("no subscribe");
  expect([calls.at(-1)[1].operation, listeners.size]).toEqual(["kill", 0]);
});

test("connectToServer names a bad origin or token", () => {
  expect(() => connectToServer("localhost:1", { token: "t" })).toThrow(/origin must start with http/);
  expect(() => connectToServer("http://localhost:1", { token: "a b" })).toThrow(/token must be/);
  expect(() => connectToServer("http://localhost:1", { token: "" })).toThrow("The token is empty");
});
