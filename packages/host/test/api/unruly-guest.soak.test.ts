import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { encode } from "@msgpack/msgpack";
import * as limits from "@pstdio/contract";
import { createPeer, webSocketTransport } from "@pstdio/rpc";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { fixture, linesOf } from "../../../../test/support/real-programs.ts";
import { scale, systemProgram } from "../../../../test/support/system.ts";

const MIB = 2 ** 20;
const size = { cols: 80, rows: 24 };
const quotas = scale({ liveSessions: 8, bridgeSessions: 8 }, {});
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
let host;
let guests = 0;

async function dial(url, appId, protocol = "pstdio.rpc") {
  const headers = { authorization: `Bearer ${appId}` };
  const socket = new WebSocket(`${url.replace("http", "ws")}/v1/terminal`, protocol, { headers });
  socket.on("error", () => {});
  const closed = new Promise((resolve) => socket.on("close", (_, reason) => resolve(`${reason}`)));
  await once(socket, "open");
  return { socket, closed, peer: protocol === "pstdio.rpc" ? createPeer(webSocketTransport(socket)) : undefined };
}

/** The host, and a well-behaved guest with a program on each API that has a screen or a stream. */
async function startHost() {
  const args = ["--max-old-space-size=256", fixture("small-heap-host"), JSON.stringify({ limits: quotas })];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const { value: url } = await lines.next();
  const { peer } = await dial(url, "bystander");
  const driven = await createTerminalClient(peer).terminal.spawn("cat");
  const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession({ ...size, command: ["cat"] });
  let heard = "";
  let count = 0;
  session.onData((chunk) => {
    heard += Buffer.from(chunk);
  });
  async function echo() {
    const word = `word${count++}.`;
    session.write(`${word}\r`);
    await driven.write(`${word}\r`);
    await expect.poll(() => heard).toContain(word);
    await expect.poll(async () => (await linesOf(driven)).join()).toContain(word);
  }
  async function peakBytes() {
    child.stdin.write("\n");
    return Number((await lines.next()).value);
  }
  return { child, exited, url, peer, echo, peakBytes, ids: [driven.id, session.id] };
}

beforeEach(async () => {
  if (!host || host.child.exitCode !== null || host.child.signalCode !== null) host = await startHost();
});
afterEach(async () => {
  await host.echo();
  // Bytes are held outside the heap, so its limit alone would not notice them.
  expect(await host.peakBytes()).toBeLessThan(1024 * MIB);
});
afterAll(async () => {
  host.child.stdin.end();
  expect(await host.exited).toEqual([0, null]);
});

async function unruly(protocol) {
  const appId = `unruly${guests++}`;
  const guest = await dial(host.url, appId, protocol);
  onTestFinished(async () => {
    guest.socket.terminate();
    // Driven sessions belong to the app, so they outlast the socket.
    const { peer } = await dial(host.url, appId);
    await Promise.all((await peer.call("terminal.live")).map((id) => peer.call("terminal.remove", { id })));
    peer.close();
  });
  return guest;
}

/** How many calls ended each way: "ok", or an error's code and message. */
async function tally(calls) {
  const counts = {};
  for (const call of calls.map((each) =>
    each.then(
      () => "ok",
      ({ code, message }) => `${code}: ${message}`,
    ),
  )) {
    const outcome = await call;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  return counts;
}

const refusals = (counts) => Object.keys(counts).filter((outcome) => outcome !== "ok");
const request = (id, method, params) => encode({ jsonrpc: "2.0", id, method, params });
const sent = (socket, data) => new Promise((resolve) => socket.send(data, resolve));

/** A session whose output is `bytes` of text and then "done", on the largest screen. */
async function filled(peer, bytes, dimensions = { cols: limits.MAX_COLS, rows: limits.MAX_ROWS }) {
  const args = ["-c", `seq 9999999 | tr -d '\\n' | head -c ${bytes}; echo done; exec cat`];
  const { id } = await peer.call("terminal.spawn", { program: "sh", args, ...dimensions });
  peer.call("terminal.exit", { id }).catch(() => {});
  await expect.poll(() => peer.call("terminal.output", { id })).toContain("done");
  return id;
}

test("a flood of calls is answered, while another guest types", async () => {
  const { peer } = await unruly();
  const count = scale(1000, 50_000);
  const [counts] = await Promise.all([tally(times(count, () => peer.call("environment.get"))), host.echo()]);
  expect(counts).toEqual({ ok: count });
});

test("output that is never acknowledged stops at its window", async () => {
  const { peer } = await unruly();
  const received = [0, 0];
  const counter = (index) => (message) => void (received[index] += message.data?.length ?? 0);
  const open = { operation: "open", request: { ...size, command: ["yes"] } };
  const { sessionId } = await peer.call("terminal.session", open);
  peer.handle(`$/stream/${sessionId}`, counter(0));
  await peer.call("terminal.session", { operation: "subscribe", sessionId });
  const { id } = await peer.call("terminal.spawn", { program: "yes" });
  peer.handle("$/stream/mine", counter(1));
  await peer.call("terminal.follow", { id, stream: "mine", since: 0 });
  await expect.poll(() => Math.min(...received)).toBeGreaterThan(limits.OUTPUT_WINDOW_BYTES / 2);
  for (let round = 0; round < scale(2, 200); round++) await host.echo();
  expect(Math.max(...received)).toBeLessThanOrEqual(limits.OUTPUT_WINDOW_BYTES);
});

test("a guest that asks without reading its socket is closed, with the reason", async () => {
  const { socket, peer, closed } = await unruly();
  const id = await filled(peer, MIB, size);
  const bridge = createTerminalSessionBridge(createGuestHost(peer));
  const session = await bridge.openSession({ ...size, command: ["sh", "-c", "echo $$; exec cat"] });
  const pid = Number(Buffer.from(await new Promise((resolve) => session.onData(resolve))));
  session.onError(() => {});
  expect(existsSync(`/proc/${pid}`)).toBe(true);
  socket.pause();
  for (let call = 0; call < 130; call++) {
    await sent(socket, request(`r${call}`, "terminal.history", { id, since: 0 }));
  }
  await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
  socket.resume();
  expect(await closed).toMatch(/not reading/);
});

const nested = (depth) => `{"jsonrpc":"2.0","id":1,"method":"x","params":${"[".repeat(depth)}${"]".repeat(depth)}}`;
test.each([
  ["a frame past the limit", () => Buffer.alloc(limits.MAX_MESSAGE_BYTES + 1), /at most 4194304 bytes/],
  ["nested MessagePack", () => Buffer.alloc(4 * MIB, 0x91), /nested at most 64/],
  ["headers that claim billions of items", () => Buffer.alloc(5000, 0xdd), /at most 4194304 bytes/],
  ["nested JSON", () => nested(scale(100_000, 2_000_000)), /nested at most 64/],
  ["JSON of countless empty objects", () => `[${"{},".repeat(scale(600_000, 1_390_000))}0]`, /at most 4194304 bytes/],
])("%s closes that socket, with the reason", async (_, message, reason) => {
  const { socket, closed } = await unruly();
  socket.send(message());
  expect(await closed).toMatch(reason);
});

test("nested JSON is refused in the JSON dialect too", async () => {
  const { socket, closed } = await unruly("pstdio");
  socket.send(nested(scale(100_000, 2_000_000)));
  expect(JSON.parse((await once(socket, "message"))[0])).toEqual({
    type: "error",
    message: expect.stringContaining("must be"),
  });
  expect(await closed).toBe("refused");
});

test("a list with half a million faults is refused for its first", async () => {
  const { peer } = await unruly();
  const junk = Array(500_000).fill(0);
  const env = Object.fromEntries(times(scale(20_000, 250_000), (index) => [`=${index}`, 0]));
  const calls = [
    peer.call("terminal.spawn", { program: "cat", args: junk }),
    peer.call("terminal.session", { operation: "open", request: { ...size, command: junk } }),
    peer.call("terminal.spawn", { program: "cat", args: Array(400_000).fill("\0") }),
    peer.call("terminal.spawn", { program: "cat", env }),
  ];
  for (const outcome of Object.keys(await tally(calls))) expect(outcome).toMatch(/^invalid: /);
});

test("another guest's ids are answered just like made-up ones", async () => {
  const { peer } = await unruly();
  const { binding } = await host.peer.call("environment.get");
  const { id: console } = await host.peer.call("console.open", { binding });
  const data = Buffer.from("\x04");
  const probe = async (id) => {
    peer.notify(`$/credit/${id}`, { cancel: true });
    const methods = ["kill", "screen", "output", "exit"].map((name) => `terminal.${name}`);
    const counts = await tally([
      ...["terminal.write", "console.write"].map((name) => peer.call(name, { id, data })),
      ...[...methods, "console.read", "console.close"].map((name) => peer.call(name, { id })),
      ...["write", "kill", "subscribe"].map((operation) =>
        peer.call("terminal.session", { operation, sessionId: id, data }),
      ),
    ]);
    for (const name of ["describe", "history", "remove"]) {
      expect(await peer.call(`terminal.${name}`, { id, ...(name === "history" && { since: 0 }) })).toBeNull();
    }
    return Object.keys(counts).map((outcome) => outcome.replaceAll(id, "ID"));
  };
  const unknown = await probe("made-up");
  for (const outcome of unknown) expect(outcome).toMatch(/^closed: /);
  const guesses = [...host.ids, console, "__proto__", "constructor", ...times(scale(3, 2000), (n) => `id${n}`)];
  for (const id of guesses) expect(await probe(id)).toEqual(unknown);
  await host.peer.call("console.close", { id: console });
});

test.each([
  ["console.open", limits.MAX_CONSOLES, {}],
  [
    "terminal.session",
    quotas.bridgeSessions ?? limits.MAX_BRIDGE_SESSIONS,
    { operation: "open", request: { ...size, command: ["cat"] } },
  ],
  ["terminal.spawn", quotas.liveSessions ?? limits.MAX_LIVE_SESSIONS, { program: "cat" }],
])("%s without end stops at its quota", async (method, quota, params) => {
  const { peer } = await unruly();
  const { binding } = await peer.call("environment.get");
  const given = method === "console.open" ? { binding } : params;
  const counts = await tally(times(scale(100, 3000), () => peer.call(method, given)));
  expect(counts.ok, JSON.stringify(counts)).toBe(quota);
  for (const outcome of refusals(counts)) expect(outcome).toMatch(/^busy: .*\d/);
});

test("waits and followers are parked up to their limits, and a kill still ends them", async () => {
  const { peer } = await unruly();
  const { id } = await peer.call("terminal.spawn", { program: "cat" });
  const follow = (index) => peer.call(index % 2 ? "terminal.follow" : "terminal.view", { id, stream: `s${index}` });
  expect(await tally(times(limits.MAX_FOLLOWERS + 10, follow))).toEqual({
    ok: limits.MAX_FOLLOWERS,
    [`busy: An app may have at most ${limits.MAX_FOLLOWERS} streams of output (MAX_FOLLOWERS)`]: 10,
  });
  const waits = tally(times(limits.MAX_CALLS_IN_PROGRESS, () => peer.call("terminal.wait", { id, for: "exit" })));
  await expect(peer.call("terminal.exit", { id })).rejects.toMatchObject({ code: "busy" });
  await host.echo();
  await peer.call("terminal.kill", { id });
  expect(await waits).toEqual({ ok: limits.MAX_CALLS_IN_PROGRESS });
});

test("parked calls do not keep the padding that they came with", async () => {
  const { socket, peer } = await unruly();
  const { id } = await peer.call("terminal.spawn", { program: "cat" });
  const padding = times(scale(20_000, 500_000), () => ({}));
  for (let call = 0; call < 15; call++) await sent(socket, request(`p${call}`, "terminal.exit", { id, padding }));
  expect(await peer.call("terminal.live")).toEqual([id]);
});

test.each([
  ["terminal.screen", { scrollback: true }],
  ["terminal.wait", { for: "change" }],
  ["terminal.wait", { for: "quiet", quietMs: 100 }],
  ["terminal.wait", { for: "exit" }],
  ["terminal.history", { since: 0 }],
  ["terminal.view", {}],
])("a burst of %s %j with large answers is served or refused", async (method, params) => {
  const { peer } = await unruly();
  const id = await filled(peer, scale(100_000, 1_500_000), scale({ cols: 200, rows: 100 }, undefined));
  const own = (index) => (method === "terminal.view" ? { stream: `s${index}` } : params);
  const counts = tally(times(scale(40, 4000), (index) => peer.call(method, { id, ...own(index) })));
  await host.echo();
  await peer.call("terminal.kill", { id }).catch(() => {});
  for (const outcome of refusals(await counts)) expect(outcome).toMatch(/^busy: |^closed: .*not reading/);
});

test.skipIf(!systemProgram("bash"))("a burst of waits for one command's long output is served or refused", async () => {
  const { peer } = await unruly();
  const { id } = await peer.call("terminal.spawn", { program: "bash", env: { HOME: "/nonexistent" } });
  await peer.call("terminal.wait", { id, for: "input" });
  const data = `seq ${scale(1000, 200_000)}`;
  const { turn } = await peer.call("terminal.submit", { id, data, atPrompt: true });
  peer.call("terminal.exit", { id }).catch(() => {});
  const counts = await tally(times(scale(20, 4000), () => peer.call("terminal.wait", { id, for: "command", turn })));
  for (const outcome of refusals(counts)) expect(outcome).toMatch(/^closed: .*not reading/);
});
