import { once } from "node:events";
import { createServer, Server } from "node:http";
import { AUTHENTICATE_TIMEOUT_MS, MAX_SOCKETS } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { serve } from "@pstdio/host-node";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { connect, dial, grant, size, start, tryUpgrade } from "./client.ts";

afterEach(() => vi.useRealTimers());

const newLogger = () => ({ info: vi.fn(), warn: vi.fn(), error: vi.fn() });

describe("tokens", () => {
  test("listens on loopback with a new random token each time", async () => {
    const [a, b] = [await start(createMockHost()), await start(createMockHost())];
    expect(a.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(a.token).toMatch(/^[\w-]{43}$/);
    expect(a.token).not.toBe(b.token);
  });

  test.each([
    ["no token", { headers: {} }],
    ["a wrong token", { headers: { authorization: "Bearer secreT" } }],
    ["the start of the token", { headers: { authorization: "Bearer secre" } }],
    ["another scheme", { headers: { authorization: "Basic secret" } }],
    ["an empty bearer", { headers: {}, protocols: ["pstdio", "pstdio.bearer."] }],
    ["a wrong bearer", { headers: {}, protocols: ["pstdio.rpc", "pstdio.bearer.secrets"] }],
    ["a token in the query", { headers: {}, path: "/v1/terminal?token=secret" }],
  ])("answers %s with 401 and leaves other sessions running", async (_, options) => {
    const mock = createMockHost();
    const server = await start(mock, { grant, token: "secret" });
    await (await connect(server)).open();
    const answer = await tryUpgrade(server, options);
    expect(answer).toMatchObject({ status: 401, body: expect.stringContaining("A valid token is needed") });
    expect(JSON.stringify(answer)).not.toContain("secre");
    expect(mock.channels.map((channel) => channel.closed)).toEqual([false]);
  });

  test.each(["pstdio", "pstdio.rpc"])("takes a bearer beside %s and never echoes it", async (protocol) => {
    const server = await start(createMockHost());
    const answer = await tryUpgrade(server, { headers: {}, protocols: [`pstdio.bearer.${server.token}`, protocol] });
    expect(answer).toMatchObject({ status: 101, headers: { "sec-websocket-protocol": protocol } });
    expect(JSON.stringify(answer)).not.toContain(server.token);
  });

  test("tells a client that offers only the bearer what is missing", async () => {
    const server = await start(createMockHost());
    const answer = await tryUpgrade(server, { headers: {}, protocols: [`pstdio.bearer.${server.token}`] });
    expect(answer).toMatchObject({ status: 400, body: expect.stringContaining("pstdio or pstdio.rpc") });
  });

  test.each([
    ...["", "a b", "YQ==", "a/b", "a,b", "é", "a\n"].map((token) => [{ grant, token }, /token must be .* subprotocol/]),
    [{}, /either a grant/],
    [{ grant, authenticate: async () => grant }, /either a grant/],
    [{ grant, hostname: "" }, /hostname must not be empty/],
    [{ grant, allowedOrigins: ["*"] }, /exact origins/],
    [{ grant, allowedOrigins: ["localhost:3000"] }, /exact origins/],
  ])("refuses to start with %j", async (options, message) => {
    await expect(serve(createMockHost(), options)).rejects.toThrow(message);
  });

  test("gives each socket the grant of its own token", async () => {
    const grants = { full: grant, none: { appId: "other", capabilities: [] } };
    const mock = createMockHost();
    const { url } = await start(mock, { authenticate: async (token) => grants[token] ?? null });
    expect((await tryUpgrade({ url, token: "unknown" })).status).toBe(401);
    const refused = await connect({ url, token: "none" });
    refused.send({ type: "open", request: size });
    expect((await refused.closed).code).toBe(1008);
    expect(refused.messages).toEqual([
      { type: "error", message: "Webview did not declare host capability: terminal.session" },
    ]);
    expect(mock.channels).toEqual([]);
    await (await connect({ url, token: "full" })).open();
  });

  test("keeps the token out of the answer and the log when authenticate throws", async () => {
    const logger = newLogger();
    const authenticate = (token) => {
      throw new Error(`no row for ${token}`);
    };
    const { url } = await start(createMockHost({ logger }), { authenticate });
    const answer = await tryUpgrade({ url, token: "secret" });
    expect(answer.status).toBe(500);
    expect(logger.error).toHaveBeenCalledOnce();
    expect(JSON.stringify([answer, logger.error.mock.calls])).not.toContain("secret");
  });

  test("gives up on an authenticate that never answers", async () => {
    const authenticate = vi.fn(() => {
      queueMicrotask(() => vi.advanceTimersByTime(AUTHENTICATE_TIMEOUT_MS));
      return new Promise(() => {});
    });
    const { url } = await start(createMockHost(), { authenticate });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    expect(await tryUpgrade({ url, token: "any" })).toMatchObject({
      status: 503,
      body: expect.stringContaining("within"),
    });
  });

  test("admits nobody whose token was still being checked when it closed", async () => {
    const answers = [];
    const server = await start(createMockHost(), { authenticate: () => new Promise((give) => answers.push(give)) });
    const opened = once(dial(server), "open");
    opened.catch(() => {});
    await expect.poll(() => answers).toHaveLength(1);
    await server.close();
    answers[0](grant);
    await expect(opened).rejects.toThrow("socket hang up");
  });

  test("turns an app's sockets away once it has used its share, until one closes", async () => {
    const server = await start(createMockHost());
    const [first] = await Promise.all(Array.from({ length: MAX_SOCKETS }, () => connect(server)));
    expect(await tryUpgrade(server)).toMatchObject({ status: 429, body: expect.stringContaining(`${MAX_SOCKETS}`) });
    first.socket.close();
    await expect.poll(async () => (await tryUpgrade(server)).status).toBe(101);
  });
});

describe("origins", () => {
  test.each([
    ["http://127.0.0.1:PORT", 101],
    ["http://localhost:PORT", 101],
    ["https://app.example", 101],
    ["vscode-webview://abc", 101],
    ["vscode-webview://other", 403],
    ["https://app.example.evil.example", 403],
    ["http://app.example", 403],
    ["https://127.0.0.1:PORT", 403],
    ["http://127.0.0.1:1", 403],
    ["null", 403],
  ])("answers %s with %i", async (origin, status) => {
    const allowedOrigins = ["https://APP.example:443/", "vscode-webview://abc", "null"];
    const server = await start(createMockHost(), { grant, allowedOrigins });
    expect((await tryUpgrade(server, { origin: origin.replace("PORT", new URL(server.url).port) })).status).toBe(
      status,
    );
  });

  test("does not take its own origin from the Host header, nor check a foreign page's token", async () => {
    const authenticate = vi.fn(async () => grant);
    const server = await start(createMockHost(), { authenticate });
    const host = `rebound.example:${new URL(server.url).port}`;
    const answer = await tryUpgrade(server, {
      origin: `http://${host}`,
      headers: { host, authorization: "Bearer any" },
    });
    expect(answer).toMatchObject({ status: 403, body: expect.stringContaining("allowedOrigins") });
    expect(authenticate).not.toHaveBeenCalled();
  });

  test.each([
    ["127.0.0.1", 0],
    ["::1", 0],
    ["0.0.0.0", 1],
    ["::", 1],
    ["192.0.2.7", 1],
  ])("without TLS on %s, warns %i times", async (address, warnings) => {
    // It only claims to listen, so the test opens no port to the network.
    const server = Object.assign(new Server(), { address: () => ({ address, port: 4100 }) });
    const logger = newLogger();
    await start(createMockHost({ logger }), { grant, server });
    server.emit("listening");
    expect(logger.warn.mock.calls).toEqual(Array(warnings).fill([expect.stringContaining("without TLS")]));
  });
});

describe("the HTTP server", () => {
  test("answers what is not a terminal socket instead of leaving it to hang", async () => {
    const server = await start(createMockHost());
    expect((await fetch(`${server.url}/v1/terminal`)).status).toBe(426);
    expect((await fetch(server.url)).status).toBe(404);
    expect((await tryUpgrade(server, { path: "/v1/terminal/x" })).status).toBe(404);
  });

  test("rejects when its port is in use", async () => {
    const port = Number(new URL((await start(createMockHost())).url).port);
    await expect(serve(createMockHost(), { grant, port })).rejects.toMatchObject({ code: "EADDRINUSE" });
  });

  test("shares an app's server, and leaves its pages and other sockets alone", async () => {
    const app = createServer((_, response) => response.end("the app"));
    onTestFinished(() => app.close().closeAllConnections());
    const server = await start(createMockHost(), { grant, server: app });
    expect(() => server.url).toThrow("until it listens");
    await expect(serve(createMockHost(), { grant, server: app })).rejects.toThrow("already serves");
    const chat = new WebSocketServer({ noServer: true });
    app.on("upgrade", (request, connection, head) => {
      if (request.url === "/chat")
        chat.handleUpgrade(request, connection, head, (s) => s.on("message", (m) => s.send(m)));
    });
    await once(app.listen(0, "127.0.0.1"), "listening");

    const other = await connect(server, { path: "/chat", headers: {} });
    const terminal = await connect(server, { origin: server.url });
    await terminal.open();
    await server.close();
    expect((await terminal.closed).code).toBe(1001);
    other.send("still here");
    await expect.poll(() => other.messages).toEqual(["still here"]);
    expect(await (await fetch(server.url)).text()).toBe("the app");
    expect(app.listenerCount("upgrade")).toBe(1);
  });

  test("when disposed, ends its guests' sessions and frees its port, even if a client is not reading", async () => {
    const mock = createMockHost();
    const server = await start(mock);
    const client = await connect(server);
    await client.open();
    client.socket.pause();
    await server[Symbol.asyncDispose]();
    expect(mock.channels[0].closed).toBe(true);
    expect((await start(mock, { grant, port: Number(new URL(server.url).port) })).url).toBe(server.url);
  });
});
