import { randomBytes } from "node:crypto";
import { MAX_EXEC_OUTPUT_BYTES, MAX_RUNNING_COMMANDS, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { ptyProvider } from "@pstdio/host-node";
import { createPeer, jsonTransport, memoryPair } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { appGrant, mockTerminal } from "../../../../../test/support/driving.ts";

const exited = { exitCode: 0, timedOut: false, cancelled: false };
const never = () => new Promise(() => {});

function behindAdapter(provider) {
  const [near, far] = memoryPair().map((transport) => createPeer(transport));
  serveProvider(provider, far);
  return remoteProvider(near);
}

/** A client behind a wire that carries only JSON text. */
function terminalOn(provider) {
  const host = createHost({ provider, approver: async () => "once" });
  onTestFinished(() => host.dispose());
  const listeners = [];
  const end = (side) =>
    jsonTransport({
      post: (message) => queueMicrotask(() => listeners[1 - side](message)),
      listen(listener) {
        listeners[side] = listener;
        return () => {};
      },
    });
  host.accept(end(0), appGrant);
  return createTerminalClient(createPeer(end(1))).terminal;
}

async function firstChannel(mock) {
  await expect.poll(() => mock.channels.length).toBe(1);
  return mock.channels[0];
}

describe.for([
  ["on this machine", () => ptyProvider()],
  ["through an adapter", () => behindAdapter(ptyProvider())],
])("%s", ([, provider]) => {
  const exec = (line, options) => terminalOn(provider()).exec(line, options);

  test("env sets a variable for the whole line", async () => {
    const env = { ONE: "it's $HOME\n", TWO: "" };
    expect(await exec('printf %s "$ONE"; printenv TWO', { env })).toEqual({ ...exited, output: "it's $HOME\n\n" });
  });

  test.for([0, 1, 512, 513, OUTPUT_WINDOW_BYTES + 1])("input of %i bytes arrives whole, and ends", async (size) => {
    const [input, chunks] = [randomBytes(size), []];
    const result = await exec("cat /dev/stdin", { input, onOutput: (_, { bytes }) => chunks.push(bytes) });
    expect(result).toMatchObject(exited);
    expect(Buffer.concat(chunks).equals(input)).toBe(true);
  });

  test("text keeps every character across the pieces of input and of output", async () => {
    const [input, chunks] = [`a${"😀é€".repeat(100_000)}`, []];
    const result = await exec("cat", { input, onOutput: (text) => chunks.push(text) });
    expect(chunks.join("") === input).toBe(true);
    expect(result).toMatchObject({ ...exited, truncated: true });
  });

  test.for(["head -c 2", "head -c 2; exec <&-; sleep 0.1"])("%j need not read all of its input", async (line) => {
    expect(await exec(line, { input: "x".repeat(2e6) })).toEqual({ ...exited, output: "xx" });
  });

  test("a command that never reads its input still times out", async () => {
    expect(await exec("sleep 1000", { input: "x".repeat(2e6), timeoutMs: 100 })).toMatchObject({ timedOut: true });
  });

  test("a separate stderr leaves the output, and onOutput names each stream", async () => {
    const seen = { stdout: "", stderr: "" };
    const onOutput = (text, { pipe }) => (seen[pipe] += text);
    const result = await exec("echo a; echo b >/dev/stderr; echo c; echo d >&2", { stderr: "separate", onOutput });
    expect(result).toEqual({ ...exited, output: "a\nc\n", stderr: "b\nd\n" });
    expect(seen).toEqual({ stdout: result.output, stderr: result.stderr });
  });

  test("floods of control characters on both streams still give a result", async () => {
    const result = await exec("head -c 600000 /dev/zero; head -c 600000 /dev/zero >&2", { stderr: "separate" });
    expect(result).toMatchObject({ ...exited, truncated: true });
    expect(result.stderr.replaceAll("\0", "")).toBe(`\n[${600000 - MAX_EXEC_OUTPUT_BYTES / 4} bytes omitted]\n`);
  });

  test("onOutput hears of output while the command runs", async () => {
    const abort = new AbortController();
    const result = await exec("echo up; sleep 1000", { signal: abort.signal, onOutput: () => abort.abort() });
    expect(result).toMatchObject({ output: "up\n", cancelled: true });
  });

  test("a timeout ends the call though onOutput never settles", async () => {
    expect(await exec("yes", { onOutput: never, timeoutMs: 100 })).toMatchObject({ timedOut: true });
  });
});

describe.for([
  ["a device", (device) => device],
  ["a device behind an adapter", behindAdapter],
])("%s that lacks a pipe", ([, wrap]) => {
  test.for([
    [["stderr"], { input: "" }],
    [["stdin"], { stderr: "separate" }],
  ])("with only %j, refuses %j and runs nothing", async ([pipes, options]) => {
    const device = createMockProvider({ pipes });
    await expect(terminalOn(wrap(device)).exec("prog", options)).rejects.toMatchObject({ code: "unavailable" });
    expect(device.channels).toEqual([]);
  });
});

describe("approval", () => {
  test("env asks though the program is allowed, and offers no always", async () => {
    const { mock, terminal } = mockTerminal();
    const result = terminal.exec("prog x", { env: { A: "b c" } });
    const prompt = await mock.nextPrompt();
    expect(prompt).toMatchObject({ command: "A='b c' prog x", word: null });
    prompt.answer("deny");
    expect([await result, mock.channels]).toEqual([null, []]);
  });

  test("input and an empty env do not ask", async () => {
    const { mock, terminal } = mockTerminal();
    mock.program("prog", async (channel) => {
      await channel.inputEnded;
      channel.emit(channel.input.toUpperCase());
      channel.emit("!", "stderr");
      channel.exit();
    });
    expect(await terminal.exec("prog", { input: "hi", env: {} })).toEqual({ ...exited, output: "HI!" });
    expect(await terminal.exec("prog", { stderr: "separate" })).toEqual({ ...exited, output: "", stderr: "!" });
  });

  test.for([
    ["rm x\n", 'Input of 5 bytes: "rm x\\n"'],
    [`a${"é".repeat(500_000)}`, `Input of 1000001 bytes, which starts: "a${"é".repeat(255)}"`],
  ])("a line that asks shows the input's start and size (%#)", async ([input, shown]) => {
    const { mock, terminal } = mockTerminal();
    const result = terminal.exec("sh", { input, onOutput() {} });
    const prompt = await mock.nextPrompt();
    expect(prompt).toMatchObject({ command: `sh\n\n${shown}`, what: `sh\n\n${shown}` });
    prompt.answer("deny");
    expect([await result, mock.channels]).toEqual([null, []]);
  });

  test("a guest can neither hide the input's start nor send more than its size", async () => {
    const { mock, guest } = mockTerminal();
    const exec = (start, size) =>
      guest.peer.call("terminal.exec", { id: "a", command: "prog", input: { start, size } });
    await expect(exec(new Uint8Array(1), 600)).rejects.toMatchObject({ code: "invalid" });
    const result = exec(new Uint8Array(512), 600);
    const feed = (length) => guest.peer.call("terminal.feed", { id: "a", data: new Uint8Array(length) });
    await expect(feed(89)).rejects.toMatchObject({ code: "invalid" });
    await feed(88);
    await mock.channels[0].inputEnded;
    expect(mock.channels[0].input.length).toBe(600);
    mock.channels[0].exit();
    await result;
  });
});

test.for([{ input: 5 }, { onOutput: "x" }, { stderr: "merge" }, { env: { A: 1 } }])(
  "%j is invalid",
  async (options) => {
    const { mock, terminal } = mockTerminal();
    await expect(terminal.exec("prog", options)).rejects.toMatchObject({ code: "invalid" });
    expect(mock.channels).toEqual([]);
  },
);

test.for([
  ["loses its capability", (guest) => guest.revoke("terminal")],
  ["cancels", (guest) => guest.peer.call("terminal.cancel", { id: "a" })],
])("a guest that %s cannot feed the program during its grace", async ([, stop]) => {
  const { mock, guest } = mockTerminal();
  mock.program("prog", (channel) => channel.onSignal(() => {}));
  const input = { start: new Uint8Array(512), size: 600 };
  const result = guest.peer.call("terminal.exec", { id: "a", command: "prog", input });
  const channel = await firstChannel(mock);
  await expect.poll(() => channel.input.length).toBe(512);
  await stop(guest);
  const wantsMore = await guest.peer.call("terminal.feed", { id: "a", data: new Uint8Array(8) });
  channel.exit();
  expect(await result).toMatchObject({ cancelled: true });
  expect([wantsMore, channel.input.length]).toEqual([false, 512]);
});

test("a failed write fails the command, whose program never sees an end of its input", async () => {
  const { mock, terminal } = mockTerminal();
  const ended = vi.fn();
  mock.program("prog", (channel) => channel.inputEnded.then(ended));
  mock.failNext("write");
  await expect(terminal.exec("prog", { input: "x".repeat(1000) })).rejects.toMatchObject({ code: "failed" });
  await expect.poll(() => mock.stillOpen()).toEqual([]);
  expect(ended).not.toHaveBeenCalled();
});

test("a slow onOutput holds the program back, gets one chunk at a time, and delays the result", async () => {
  const { mock, guest, terminal } = mockTerminal();
  const size = 8 * OUTPUT_WINDOW_BYTES;
  let [release, received] = [undefined, 0];
  const held = new Promise((resolve) => (release = resolve));
  const onOutput = vi.fn((text) => held.then(() => (received += text.length)));
  const result = terminal.exec("prog", { onOutput });
  const [channel, emitted] = [await firstChannel(mock), vi.fn()];
  channel.emit("x".repeat(size)).then(emitted);
  channel.exit();
  for (let trips = 0; trips < 50; trips++) await guest.peer.call("environment.get", {});
  expect([onOutput.mock.calls.length, emitted.mock.calls.length]).toEqual([1, 0]);
  release();
  expect(await result).toMatchObject(exited);
  expect(received).toBe(size);
});

test("an onOutput that rejects kills the command, and exec rejects with its error", async () => {
  const { mock, terminal } = mockTerminal();
  mock.program("prog", (channel) => channel.emit("x"));
  const full = new Error("The disk is full");
  await expect(terminal.exec("prog", { onOutput: () => Promise.reject(full) })).rejects.toBe(full);
  expect(mock.stillOpen()).toEqual([]);
});

test("onOutput gets all that came before the device broke", async () => {
  const { mock, terminal } = mockTerminal();
  mock.program("prog", (channel) => {
    for (const text of "abc") channel.emit(text);
    channel.fail(new Error("The cable came out"));
  });
  let seen = "";
  const onOutput = (text) => new Promise(setImmediate).then(() => (seen += text));
  await expect(terminal.exec("prog", { onOutput })).rejects.toMatchObject({ code: "failed" });
  expect(seen).toBe("abc");
});

test("a command counts towards the limit until its output is taken", async () => {
  const { mock, guest } = mockTerminal();
  mock.program("prog", (channel) => {
    channel.emit(new Uint8Array(OUTPUT_WINDOW_BYTES + 1));
    channel.exit();
  });
  const exec = (id) => guest.peer.call("terminal.exec", { id: `c${id}`, command: "prog", follow: true });
  for (let id = 0; id < MAX_RUNNING_COMMANDS; id++) await exec(id);
  await expect(exec("more")).rejects.toMatchObject({ code: "busy" });
  guest.peer.notify("$/credit/c0", { cancel: true });
  expect(await exec("more")).toMatchObject(exited);
});
