import { createConsoleClient } from "@pstdio/console-client";
import { CONNECT_TIMEOUT_MS, MAX_CONSOLES } from "@pstdio/contract";
import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { ptyProvider } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const size = { cols: 80, rows: 24 };
const failure = (code, text) => ({ code, message: expect.stringContaining(text) });

function link(device, options) {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  if (device) serveProvider(device, far);
  return { near, far, provider: remoteProvider(near, options) };
}

function connect(device, options) {
  const linked = link(device, options);
  const host = createHost({ provider: createMockProvider() });
  onTestFinished(() => host.dispose().then(() => linked.near.close()));
  const guest = host.connect({ appId: "test", capabilities: ["system.console"] });
  guest.bind(linked.provider);
  const client = createConsoleClient(guest.peer);
  const open = async (signal) => client.console.open({ binding: (await client.environment.get()).binding }, signal);
  // Whatever was under way between the guest and the adapter has arrived once this resolves.
  const settle = async () => {
    await client.environment.get();
    await linked.near.call("adapter.describe");
  };
  return { ...linked, open, settle };
}

/** An adapter written by hand, which can say anything. */
function connectRaw(opened = { resizable: false, killable: false }) {
  const { far, open } = connect();
  const ids = { opened: [], closed: [] };
  far.handle("adapter.describe", () => ({ apiVersion: 1, capabilities: ["terminal"] }));
  far.handle("adapter.open", ({ id }) => ids.opened.push(id) && opened);
  far.handle("adapter.close", ({ id }) => void ids.closed.push(id));
  return { far, open, ids, send: (item) => far.notify(`$/stream/${ids.opened.at(-1)}`, item) };
}

describe("a local terminal behind an adapter", () => {
  const checks = providerChecks({
    setUp: () => link(ptyProvider()),
    tearDown: ({ near }) => near.close(),
    unplug: ({ far }) => far.close(),
  });
  for (const { name, run } of checks) test.concurrent(name, run);
});

test("has assumed capabilities at once, and the adapter's own when ready", async () => {
  const { provider } = link(createMockProvider({ id: "bench", capabilities: ["terminal"] }));
  expect(provider).toMatchObject({ id: undefined, capabilities: ["terminal", "programs"] });
  const early = provider.open({ ...size, command: ["ls"] }, {}, new AbortController().signal);
  await expect(early).rejects.toMatchObject(failure("unavailable", '"programs"'));
  await provider.ready;
  expect(provider).toMatchObject({ id: "bench", capabilities: ["terminal"] });
});

test("an adapter cannot widen or rename what the host stated", async () => {
  const stated = { id: "mine", capabilities: ["terminal"] };
  const { provider } = link(createMockProvider(), stated);
  expect(provider).toMatchObject(stated);
  await provider.ready;
  expect(provider).toMatchObject(stated);
});

test("an adapter that never answers times out", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const provider = remoteProvider(createPeer(memoryPair()[0]));
  await vi.advanceTimersByTimeAsync(CONNECT_TIMEOUT_MS);
  await expect(provider.ready).rejects.toMatchObject(failure("timeout", "did not answer"));
});

test("acknowledges even one byte only when the app has read it", async () => {
  const device = createMockProvider();
  const { open, settle } = connect(device);
  const line = await open();
  const acknowledged = vi.fn();
  device.channels[0].emit("a").then(acknowledged);
  await settle();
  await settle();
  expect(acknowledged).not.toHaveBeenCalled();
  expect(await line.read()).toEqual(Uint8Array.of(97));
  await expect.poll(() => acknowledged).toHaveBeenCalled();
});

test("a request reaches the provider whole", async () => {
  const device = createMockProvider();
  const request = { ...size, command: ["ls", ""], cwd: "/tmp", env: { A: "b" }, pty: false };
  const channel = await link(device).provider.open(request, {}, new AbortController().signal);
  expect(device.channels[0].request).toEqual(request);
  await channel.close();
});

test("a device without a size stays without one", async () => {
  const line = await connect(createMockProvider({ fixedSize: true })).open();
  expect(line.resizable).toBe(false);
});

test("an aborted open keeps its place until the late channel is closed, once", async () => {
  const device = createMockProvider();
  const { open, settle } = connect(device);
  for (let count = 1; count < MAX_CONSOLES; count++) await open();
  const held = device.holdNext("open");
  const opening = vi.spyOn(device, "open");
  const abort = new AbortController();
  const aborted = open(abort.signal);
  await held.reached;
  abort.abort();
  await expect(aborted).rejects.toMatchObject({ code: "aborted" });
  await expect.poll(() => opening.mock.calls[0][2].aborted).toBe(true);
  await expect(open()).rejects.toMatchObject({ code: "busy" });
  held.release();
  await expect.poll(() => open()).toBeDefined();
  await settle();
  expect(device.channels[MAX_CONSOLES - 1].closeCalls).toBe(1);
});

test("an adapter whose host goes closes its open and its late channels, once each", async () => {
  const device = createMockProvider();
  const { open, near } = connect(device);
  await open();
  const held = device.holdNext("open");
  const late = open();
  await held.reached;
  near.close();
  await expect(late).rejects.toMatchObject(failure("failed", "The adapter is gone"));
  held.release();
  await expect.poll(() => device.channels.map(({ closeCalls }) => closeCalls)).toEqual([1, 1]);
});

test("failed opens, writes and closes keep their causes", async () => {
  const device = createMockProvider();
  const { open } = connect(device);
  for (const call of ["open", "close", "write"]) device.failNext(call, new Error(`no ${call} today`));
  await expect(open()).rejects.toMatchObject(failure("failed", "no open today"));
  await expect((await open()).close()).rejects.toMatchObject(failure("failed", "no close today"));
  await expect((await open()).write("x")).rejects.toMatchObject(failure("failed", "no write today"));
});

test.each([
  ["an empty chunk", ({ emitRaw }) => emitRaw(new Uint8Array(0))],
  ["a chunk of 65537 bytes", ({ emitRaw }) => emitRaw(new Uint8Array(65_537))],
  ["a second chunk", ({ emitRaw }) => emitRaw(Uint8Array.of(2))],
  ["cable cut", ({ fail }) => fail(new Error("cable cut"))],
  ["The adapter is gone: out of memory", (_, far) => far.close(new Error("out of memory"))],
])("a served provider's fault comes after its bytes: %s", async (cause, misbehave) => {
  const device = createMockProvider();
  const { open, far } = connect(device);
  const line = await open();
  const [channel] = device.channels;
  channel.emitRaw(Uint8Array.of(1));
  misbehave(channel, far);
  await expect.poll(() => channel.closeCalls).toBe(1);
  expect(await line.read()).toEqual(Uint8Array.of(1));
  await expect(line.read()).rejects.toMatchObject(failure("failed", cause));
  await line.close();
});

test.each([
  ["a second chunk", { data: Uint8Array.of(2) }],
  ["neither bytes nor an event", { data: "text" }],
  ["ended a stream badly: code", { end: { code: "0", signal: null } }],
  ["The adapter sent a bad foreground: name", { event: { kind: "foreground", foreground: { name: 5, isJob: true } } }],
  ["The adapter sent a bad foreground: isJob", { event: { kind: "foreground", foreground: { name: "vim" } } }],
  ["The adapter sent a bad foreground", { event: { kind: "foreground" } }],
  ["device on fire", { error: { code: -32000, message: "device on fire" } }],
])("a foreign adapter's fault fails that console alone: %s", async (cause, item) => {
  const { open, send, ids } = connectRaw();
  const line = await open();
  send({ data: Uint8Array.of(1) });
  send(item);
  await expect.poll(() => ids.closed).toEqual(ids.opened);
  expect(await line.read()).toEqual(Uint8Array.of(1));
  await expect(line.read()).rejects.toMatchObject(failure("failed", cause));
  const next = await open();
  send({ end: null });
  expect(await next.read()).toBeNull();
});

test("a bad answer to an open names the field, and the channel is closed", async () => {
  const { open, ids } = connectRaw({ resizable: "yes", killable: false });
  await expect(open()).rejects.toMatchObject(failure("failed", "adapter.open: resizable must be true or false"));
  await expect.poll(() => ids.closed).toEqual(ids.opened);
});

test("an adapter of another version is refused", async () => {
  const { far, provider } = link();
  far.handle("adapter.describe", () => ({ apiVersion: 2, capabilities: [] }));
  await expect(provider.ready).rejects.toMatchObject(failure("failed", "apiVersion must be 1, got 2"));
});
