import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMockHost, createMockProvider } from "@pstdio/host-mock";
import { createNodeHost, serve } from "@pstdio/host-node";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { connect, dial, grant, size, start, tryUpgrade } from "./client.ts";

const byCookie = ({ headers }) => (headers.cookie === "user=known" ? grant : null);
const signedIn = { cookie: "user=known" };

describe("authorize", () => {
  test.for([
    [101, signedIn],
    [401, {}],
    [401, { cookie: "user=other" }],
    [403, { ...signedIn, origin: "https://other.example" }],
    [403, { ...signedIn, origin: "https://other.example", host: "other.example" }],
    [403, { ...signedIn, origin: "null" }],
    [101, { ...signedIn, origin: "https://app.example" }],
  ])("gives %d for %j", async ([status, headers]) => {
    const server = await start(createMockHost(), { authorize: byCookie, allowedOrigins: ["https://app.example"] });
    const answer = await tryUpgrade(server, { headers });
    expect(answer.status).toBe(status);
    if (status === 403) expect(answer.body).toContain("allowedOrigins");
  });

  test("keeps its error, which may quote a cookie, out of the answer and the log", async () => {
    const logger = { info: vi.fn(), warn: vi.fn(), error: vi.fn() };
    const authorize = ({ headers }) => Promise.reject(new Error(headers.cookie));
    const answer = await tryUpgrade(await start(createMockHost({ logger }), { authorize }), { headers: signedIn });
    expect(answer.status).toBe(500);
    expect(logger.error).toHaveBeenCalledOnce();
    expect(JSON.stringify([answer, logger.error.mock.calls])).not.toContain("known");
  });

  test("refuses by a close code a client that asks for that", async () => {
    const server = await start(createMockHost(), { authorize: byCookie });
    const [code] = await once(dial(server, { protocols: ["pstdio.rpc", "pstdio.explain"] }), "close");
    expect(code).toBe(4401);
  });
});

test("a route under a prefix is reached with path, and the usual one is not there", async () => {
  const server = await start(createMockHost(), { grant, path: "/ide/shell" });
  const peer = connectToServer(server.url, { token: server.token, path: "/ide/shell", WebSocket });
  expect(await peer.call("environment.get", {})).toHaveProperty("binding");
  expect(await tryUpgrade(server)).toMatchObject({ status: 404, body: expect.stringContaining("/ide/shell") });
});

test.for([
  [{ grant, path: "ide" }, /path must start with/],
  [{ grant, path: "/ide?x" }, /no query/],
  [{ grant, noServer: true, port: 0 }, /noServer takes no/],
  [{ grant, authorize: byCookie }, /either a grant/],
])("refuses to start with %j", async ([options, message]) => {
  await expect(serve(createMockHost(), options)).rejects.toThrow(message);
});

test("with noServer, the app's own WebSocket shares the server", async () => {
  const terminals = await start(createMockHost(), { grant, noServer: true });
  const chat = new WebSocketServer({ noServer: true });
  const server = createServer().on("upgrade", (request, socket, head) => {
    if (request.url !== "/chat") terminals.handleUpgrade(request, socket, head);
    else chat.handleUpgrade(request, socket, head, (client) => client.send("hello"));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const app = { url: `http://127.0.0.1:${server.address().port}`, token: terminals.token };
  expect(String((await once(dial(app, { path: "/chat" }), "message"))[0])).toBe("hello");
  await (await connect(app, { origin: app.url })).open();
  expect((await tryUpgrade(app, { origin: "http://127.0.0.1:1" })).status).toBe(403);
});

describe("onGuest", () => {
  test("binds a device before the guest's first call", async () => {
    const [mock, device] = [createMockHost(), createMockProvider()];
    let finish;
    const onGuest = vi.fn(async (guest) => {
      await new Promise((resolve) => (finish = resolve));
      guest.bind(device);
    });
    const client = await connect(await start(mock, { authorize: byCookie, onGuest }), { headers: signedIn });
    await new Promise((sent) => client.socket.send(JSON.stringify({ type: "open", request: size }), sent));
    finish();
    await expect.poll(() => client.all("open")).toHaveLength(1);
    expect([mock.channels.length, device.channels.length]).toEqual([0, 1]);
    expect(onGuest.mock.calls[0][1]).toMatchObject({ grant, request: { headers: signedIn } });
  });

  test("closes the socket if it rejects, and nothing starts", async () => {
    const mock = createMockHost();
    const client = await connect(await start(mock, { grant, onGuest: () => Promise.reject(new Error("No pod")) }));
    client.send({ type: "open", request: size });
    expect((await client.closed).code).toBe(1011);
    expect(mock.channels).toEqual([]);
  });
});

test("a temporary shell leaves nothing in the stateDir, even for a background app", async () => {
  const stateDir = mkdtempSync(join(tmpdir(), "temporary-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true }));
  await using host = createNodeHost({ stateDir });
  const { peer } = host.connect({ appId: "app", capabilities: ["terminal", "terminal.session", "background"] });
  const { terminal } = createTerminalClient(peer);
  const shell = await terminal.spawnShell({ temporary: true });
  await shell.write("echo private-$((6 * 7))\r");
  await shell.waitFor({ text: "private-42" });
  expect(atob((await terminal.attachSession(shell.id)).output)).toContain("private-42");
  await host.dispose();
  const files = readdirSync(stateDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => parentPath + name + readFileSync(join(parentPath, name)));
  expect(stored.join()).not.toMatch(new RegExp(`private|${shell.id}`));
});
