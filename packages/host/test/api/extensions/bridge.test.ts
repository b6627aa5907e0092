import { OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { createPeer, jsonTransport } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { expect, test, vi } from "vitest";
import { grant, opened, setUp, size } from "../../../../../test/support/bridges.ts";
import { jsonChannel } from "../../../../rpc/test/json-channel.ts";

const text = (chunks) => Buffer.concat(chunks).toString();

test("the five operations are plain data, and what came before subscribe comes after it", async () => {
  const { mock, host, call } = setUp();
  const events = [];
  host.onEvent("terminal.session", (event) => events.push(event));
  const result = await call({ operation: "open", request: { command: ["/bin/top"], ...size }, newer: 1 });
  const { sessionId } = result;
  expect(result).toEqual({ operation: "open", sessionId: expect.any(String) });
  await mock.channels[0].emit("hi");
  for (const params of [
    { operation: "write", data: "q" },
    { operation: "resize", cols: 9, rows: 8 },
    { operation: "kill", signal: "SIGTERM" },
  ]) {
    expect(await call({ ...params, sessionId })).toEqual({ operation: params.operation, accepted: true });
  }
  expect(mock.channels[0]).toMatchObject({
    input: "q",
    sizes: [{ cols: 9, rows: 8 }],
    signals: ["SIGTERM", "SIGKILL"],
    closed: true,
  });
  expect(events).toEqual([]);
  expect(await call({ operation: "subscribe", sessionId })).toEqual({ operation: "subscribe", accepted: true });
  expect(events).toEqual([
    { sessionId, kind: "title", title: "/bin/top" },
    { sessionId, kind: "data", chunk: Uint8Array.of(104, 105) },
    { sessionId, kind: "exit", code: null, signal: "SIGTERM" },
  ]);
});

test("a guest without the capability is refused, and starts nothing", async () => {
  const { mock } = setUp();
  const { peer } = mock.connect({ appId: "app", capabilities: ["terminal", "system.console"] });
  await expect(createTerminalSessionBridge(createGuestHost(peer)).openSession(size)).rejects.toMatchObject({
    code: "denied",
    message: "Webview did not declare host capability: terminal.session",
  });
  expect(mock.channels).toEqual([]);
});

test("another guest's session is answered like one that never existed", async () => {
  const { mock, session, channel } = await opened();
  const { peer } = mock.connect(grant);
  for (const operation of ["write", "resize", "kill", "subscribe"]) {
    const ask = (sessionId) =>
      peer.call("terminal.session", { operation, sessionId, data: "x", ...size }).catch((error) => error);
    expect(await ask(session.id)).toMatchObject({ code: "closed", message: (await ask("nobody")).message });
  }
  expect(channel).toMatchObject({ input: "", sizes: [], signals: [] });
});

test.each([
  [{ cols: 0, rows: 24 }, "request.cols must be an integer from 1 to 1000, got 0"],
  [{ cols: 80, rows: 501 }, "request.rows must be an integer from 1 to 500, got 501"],
  [{ cols: 1.5, rows: 24 }, "request.cols must be an integer from 1 to 1000, got 1.5"],
  [{ cols: 80 }, "request.rows must be an integer from 1 to 500, got nothing"],
  [{ ...size, command: "ls" }, 'request.command must be an array of strings, got "ls"'],
  [{ ...size, command: [] }, "request.command must be an array that starts with a program's name"],
  [{ ...size, command: ["ls", "a\0b"] }, "request.command.1 must be a string with no NUL character"],
  [{ ...size, env: { "A=B": "c" } }, "request.env.A=B must be named with no = or NUL"],
  [{ ...size, env: { A: 1 } }, "request.env.A must be a string"],
  [{ ...size, cwd: "x".repeat(300_000) }, "request must be at most 262144 characters"],
  [undefined, "request must be an object, got nothing"],
])("bad request %# names the field and what is allowed", async (request, message) => {
  const { mock, bridge } = setUp();
  await expect(bridge.openSession(request)).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining(message),
  });
  expect(mock.channels).toEqual([]);
});

test("the quota counts live sessions", async () => {
  const { bridge } = setUp({ limits: { bridgeSessions: 2 } });
  const [first, , third] = await Promise.allSettled([1, 2, 3].map(() => bridge.openSession(size)));
  expect(third.reason).toMatchObject({ code: "busy", message: expect.stringContaining("at most 2 sessions") });
  await first.value.kill();
  await expect(bridge.openSession(size)).resolves.toBeDefined();
});

test.each([
  ["its connection closes", ({ guest }) => guest.peer.close()],
  ["it is disposed", ({ guest }) => guest.dispose()],
  ["it loses the capability", ({ guest }) => guest.revoke("terminal.session")],
  ["it loses its device", ({ guest }) => guest.disconnect()],
  ["the host is disposed", ({ mock }) => mock.dispose()],
  ["the session is disposed", ({ session }) => session[Symbol.asyncDispose]()],
])("a guest's session is killed, and it hears of the exit, when %s", async (_, end) => {
  const all = await opened();
  await end(all);
  await all.exit;
  await expect.poll(() => all.channel.closed).toBe(true);
  expect(all.channel.signals[0]).toBe("SIGHUP");
});

test("a device that breaks delivers its bytes, then an error, then an exit", async () => {
  const { session, channel, exit, log } = await opened();
  session.onData((chunk) => log.push(text([chunk])));
  void channel.emit("last words");
  channel.fail(new Error("unplugged"));
  await exit;
  expect(log).toEqual(["last words", "unplugged"]);
});

test("a reloaded webview's sessions are killed, and the new page can open its own", async () => {
  const { mock } = setUp();
  const [extension, webview] = jsonChannel();
  mock.accept(jsonTransport(extension), grant);
  const load = () => createTerminalSessionBridge(createGuestHost(createPeer(jsonTransport(webview))));
  await load().openSession(size);
  webview.unload();
  await load().openSession(size);
  await expect.poll(() => mock.channels.map(({ closed }) => closed)).toEqual([true, false]);
});

test("a handler's promise holds the program back, while input and kill still get through", async () => {
  const { session, channel, exit, call } = await opened();
  let [emitted, received] = [0, 0];
  let resume;
  const paused = new Promise((resolve) => (resume = resolve));
  session.onData((chunk) => {
    received += chunk.length;
    return paused;
  });
  void (async () => {
    while (channel.signals.length === 0) {
      emitted += 4096;
      await channel.emit(new Uint8Array(4096));
    }
  })();
  await expect.poll(() => received).toBeGreaterThan(OUTPUT_WINDOW_BYTES - 4096);
  await call({ operation: "write", sessionId: session.id, data: "\x03" });
  expect(channel.input).toBe("\x03");
  await session.kill();
  expect(emitted).toBeLessThanOrEqual(OUTPUT_WINDOW_BYTES + 65_536 + 4096);
  resume();
  expect([await exit, received]).toEqual([{ code: null, signal: "SIGHUP" }, emitted]);
});

test("a device that cannot run programs refuses a command", async () => {
  const open = vi.fn();
  const { peer } = createHost({ provider: { capabilities: ["terminal"], open } }).connect(grant);
  const opening = createTerminalSessionBridge(createGuestHost(peer)).openSession({ command: ["ls"], ...size });
  await expect(opening).rejects.toMatchObject({ code: "unavailable" });
  expect(open).not.toHaveBeenCalled();
});
