import { spawn } from "node:child_process";
import { PassThrough, Writable } from "node:stream";
import { CONNECT_TIMEOUT_MS, MAX_CALLS_IN_PROGRESS, MAX_UNSENT_MESSAGES } from "@pstdio/contract";
import { createHost, remoteProvider } from "@pstdio/host";
import { ptyProvider } from "@pstdio/host-node";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";

const never = () => new Promise(() => {});
const huge = "x".repeat(1_000_000);
const able = { resizable: true, killable: true, canProbe: true, canSignalForeground: true, canTellGroupAlive: true };

/** An adapter that answers as `handlers` say, and otherwise never. */
function adapter(handlers = {}) {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  onTestFinished(() => near.close());
  for (const name of ["write", "resize", "kill", "probe", "signalForeground", "isGroupAlive", "close"]) {
    far.handle(`adapter.${name}`, never, { neverBusy: () => true });
  }
  far.handle("adapter.describe", () => ({ apiVersion: 1, capabilities: ["terminal", "programs"] }));
  far.handle("adapter.open", (params) => (handlers.open ? handlers.open(params, far) : able));
  const provider = remoteProvider(near);
  const output = { write: async () => {}, end: vi.fn(), fail: vi.fn() };
  return { near, far, output, open: () => provider.open({ cols: 80, rows: 24 }, output, new AbortController().signal) };
}

test("a call that needs no program's help times out, and a write waits for its reader", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const channel = await adapter().open();
  const calls = [
    channel.resize(9, 9),
    channel.kill("SIGHUP"),
    channel.probe(),
    channel.signalForeground("SIGINT", true),
  ];
  const outcomes = Array(calls.length + 1).fill("waiting");
  for (const [at, call] of calls.entries()) call.catch(({ code }) => (outcomes[at] = code));
  channel.write(Uint8Array.of(1)).catch(({ code }) => (outcomes[calls.length] = code));
  await vi.advanceTimersByTimeAsync(CONNECT_TIMEOUT_MS);
  expect(outcomes).toEqual(["timeout", "timeout", "timeout", "timeout", "waiting"]);
});

test("unanswered calls do not pile up without end", async () => {
  const { open, output } = adapter();
  const channel = await open();
  for (let count = 0; count <= 2 * MAX_CALLS_IN_PROGRESS; count++) void channel.probe();
  await expect.poll(() => output.fail.mock.calls[0]?.[0].message).toContain("calls unanswered");
});

test.each([
  ["program", () => ({ program: huge })],
  ["markSecret", () => ({ markSecret: huge })],
  [
    "error",
    () =>
      Promise.reject(Object.assign(new Error(huge), { name: "RpcError", code: "invalid", data: huge, reason: huge })),
  ],
  ["exit", ({ id }, far) => far.notify(`$/stream/${id}`, { end: { code: null, signal: huge } }) ?? {}],
  ["stream error", ({ id }, far) => far.notify(`$/stream/${id}`, { error: { code: 1, message: huge } }) ?? {}],
])("the host keeps no huge %s", async (_, answer) => {
  const { open, output } = adapter({ open: answer });
  const error = await open().then(
    () => output.fail.mock.calls[0]?.[0],
    (thrown) => thrown,
  );
  expect(JSON.stringify([error.message, error.reason, error.data]).length).toBeLessThan(5000);
});

test("a flood on a stream leaves the host its turns", async () => {
  const input = new PassThrough();
  const peer = createPeer(streamTransport({ input, output: new PassThrough(), codec: "json" }));
  onTestFinished(() => peer.close());
  let count = 0;
  peer.handle("noise", () => void count++);
  await new Promise(setImmediate);
  for (let chunk = 0; chunk < 30; chunk++) input.write('{"jsonrpc":"2.0","method":"noise"}\n'.repeat(2000));
  await new Promise(setImmediate);
  expect(count).toBeLessThan(60_000);
  await expect.poll(() => count).toBe(60_000);
});

test("an adapter that calls the host and reads no answer is dropped", async () => {
  const input = new PassThrough();
  const peer = createPeer(streamTransport({ input, output: new Writable({ write() {} }), codec: "json" }));
  await new Promise(setImmediate);
  input.end('{"jsonrpc":"2.0","id":1,"method":"x"}\n'.repeat(MAX_UNSENT_MESSAGES + 2));
  expect((await peer.closed).message).toContain("not reading");
});

test.each([
  ["junk", `"junk\\n"`, "Bad message"],
  ["a line with no end", `"x"`, "Bad message"],
  ["calls", `'{"jsonrpc":"2.0","id":1,"method":"x"}\\n'`, /not reading|did not answer/],
  ["notifications", `'{"jsonrpc":"2.0","method":"x"}\\n'`, "did not answer"],
])("a process that floods %s fails only its own user's command", async (_, text, cause) => {
  const flood = `const chunk = ${text}.repeat(2000); (function more() { process.stdout.write(chunk, () => setImmediate(more)); })();`;
  const child = spawn(process.execPath, ["-e", flood], { stdio: ["pipe", "pipe", "ignore"] });
  const peer = createPeer(streamTransport({ input: child.stdout, output: child.stdin, codec: "json" }));
  const host = createHost({ provider: ptyProvider(), approver: async () => "once" });
  onTestFinished(() => host.dispose().then(() => void child.kill("SIGKILL")));
  const [ann, bob] = ["ann", "bob"].map((appId) => host.connect({ appId, capabilities: ["terminal"] }));
  ann.bind(remoteProvider(peer));
  const failed = createTerminalClient(ann.peer)
    .terminal.exec("true")
    .catch((error) => error);
  expect((await createTerminalClient(bob.peer).terminal.exec("echo fine")).output).toBe("fine\n");
  expect((await failed).message).toMatch(cause);
});
