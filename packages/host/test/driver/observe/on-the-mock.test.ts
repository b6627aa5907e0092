import { READY_TIMEOUT_MS, SETTLE_TIMEOUT_MS, UNREAD_TIMEOUT_MS } from "@pstdio/contract";
import { createHost, remoteProvider, serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test } from "vitest";
import { appGrant, mockSpawn, mockTerminal } from "../../../../../test/support/driving.ts";

/** A mock device whose channels answer probes with `probe`. */
function probedDevice(probe) {
  const device = createMockProvider({ observable: false });
  return { ...device, open: async (...args) => ({ ...(await device.open(...args)), probe }) };
}

async function spawnOn(provider) {
  const host = createHost({ provider });
  onTestFinished(() => host.dispose());
  return createTerminalClient(host.connect(appGrant).peer).terminal.spawn("prog");
}

describe("a manual clock", () => {
  test("counts a wait's timeout", async () => {
    const { mock, handle } = await mockSpawn({}, { clock: "manual" });
    const codes = [];
    for (const timeoutMs of [1, 600_000]) {
      handle.waitFor({ text: "never" }, { timeoutMs }).catch(({ code }) => codes.push(code));
    }
    await handle.waitFor({ quietMs: 50 }, { timeoutMs: 1 });
    expect(codes).toEqual([]);
    await mock.advance(599_999);
    await expect.poll(() => codes).toEqual(["timeout"]);
    await mock.advance(1);
    await expect.poll(() => codes).toEqual(["timeout", "timeout"]);
  });

  test("is not needed for input and turns", async () => {
    const { handle, channel } = await mockSpawn({}, { clock: "manual" });
    channel.onInput((text) => void channel.emit(text === "\r" ? "\r\nplum\r\n" : text));
    await handle.key("up");
    expect(await handle.submit("fruit")).toMatchObject({ text: expect.stringContaining("plum"), reason: "input" });
  });

  test("counts the wait of an Enter behind unread input, which then is not sent", async () => {
    const { mock, guest, terminal } = mockTerminal({ clock: "manual" });
    const kernel = { reading: "blocked", isRunning: false, isCanonical: false };
    const device = probedDevice(async () => kernel);
    guest.bind(device);
    const handle = await terminal.spawn("prog");
    await handle.paste("task");
    Object.assign(kernel, { reading: "no", hasUnreadInput: true });
    const enter = handle.key("enter");
    await mock.advance(SETTLE_TIMEOUT_MS);
    await handle.getScreen();
    await mock.advance(UNREAD_TIMEOUT_MS);
    await expect(enter).rejects.toMatchObject({ code: "timeout", message: expect.stringContaining("not sent") });
    expect(device.channels[0].input).toBe("task");
  });

  /** Sends input to a program that has not read yet. `isRunning` is given the number of each probe. */
  async function sendAtStart(isRunning, send = (handle) => handle.paste("task")) {
    const { mock, guest, terminal } = mockTerminal({ clock: "manual" });
    const kernel = { reading: "no", isCanonical: true };
    let probes = 0;
    const device = probedDevice(async () => ({ isRunning: isRunning(probes++), ...kernel }));
    guest.bind(device);
    const sent = send(await terminal.spawn("prog"));
    const [channel] = device.channels;
    async function untilProbedOrSent() {
      const before = probes;
      await expect.poll(() => probes > before + 5 || channel.input !== "").toBe(true);
    }
    await untilProbedOrSent();
    return { kernel, channel, sent, advance: (ms) => mock.advance(ms).then(untilProbedOrSent) };
  }

  test("holds the first input for a program that is slow to load", async () => {
    const { kernel, channel, sent, advance } = await sendAtStart(() => true);
    await advance(2 * READY_TIMEOUT_MS);
    expect(channel.input).toBe("");
    Object.assign(kernel, { reading: "blocked", isRunning: false });
    await sent;
    expect(channel.input).toBe("task");
  });

  test.for([
    ["sleeps", () => false, "", READY_TIMEOUT_MS],
    ["polls", (probe) => probe % 2 === 0, "", READY_TIMEOUT_MS],
    ["works and prints", () => true, "working", READY_TIMEOUT_MS],
    ["works in silence", () => true, "", UNREAD_TIMEOUT_MS],
  ])("ends that wait for a program that only %s", async ([, isRunning, output, waitMs]) => {
    const { channel, advance } = await sendAtStart(isRunning);
    await channel.emit(output);
    await advance(waitMs);
    expect(channel.input).toBe("task");
  });

  test("does not hold the key that quits a program for as long as it may be loading", async () => {
    const quit = (handle) => handle.key("ctrl+\\");
    const { channel, advance } = await sendAtStart(() => true, quit);
    await advance(READY_TIMEOUT_MS);
    expect(channel.input).toBe("\x1c");
  });
});

test("getPrompt does not wait for a program that has printed and never reads", async () => {
  const { handle, channel } = await mockSpawn();
  channel.setBusy(true);
  await channel.emit("Listening\r\n");
  // The key has to wait for a reader.
  const first = await Promise.race([handle.getPrompt(), handle.key("up").then(() => "key")]);
  expect([first, channel.input]).toEqual([null, ""]);
});

describe("a provider's probe", () => {
  test.for([
    ["rejects", () => Promise.reject(new Error("no"))],
    ["throws", () => JSON.parse("{")],
    ["never answers", () => new Promise(() => {})],
    ["has no answer", async () => undefined],
  ])("that %s doesn't know, and the screen decides", async ([, probe]) => {
    const device = probedDevice(probe);
    const handle = await spawnOn(device);
    expect(await handle.isWaitingForInput()).toBe("unsupported");
    await device.channels[0].emit("$ ");
    await expect.poll(handle.isWaitingForInput).toBe(true);
  });

  test("that doesn't know leaves a debugger's prompt to the screen", async () => {
    const device = probedDevice(async () => undefined);
    const handle = await spawnOn(device);
    await device.channels[0].emit("(gdb) ");
    await expect.poll(handle.isWaitingForInput).toBe(true);
  });

  test("crosses an adapter", async () => {
    const kernel = { reading: "no", isRunning: false, isCanonical: true, echoes: false };
    const [near, far] = memoryPair().map((transport) => createPeer(transport));
    serveProvider(
      probedDevice(async () => kernel),
      far,
    );
    const handle = await spawnOn(remoteProvider(near));
    const seen = [];
    handle.onStateChange(({ waiting, wants }) => seen.push([waiting, wants]));
    await expect.poll(() => seen).toEqual([[false, undefined]]);
    kernel.reading = "blocked";
    await expect.poll(() => seen.at(-1)).toEqual([true, "secret"]);
  });
});

describe("busyWhen", () => {
  test("is literal text, also where it wraps, and reaches the keeper", async () => {
    const { mock } = mockTerminal();
    const { peer } = mock.connect({ ...appGrant, capabilities: ["terminal", "background"] });
    const handle = await createTerminalClient(peer).terminal.spawn("prog", { cols: 10, busyWhen: ["busy (.*)"] });
    await mock.channels[0].emit("busy (a)");
    expect(await handle.isWaitingForInput()).toBe(true);
    await mock.channels[0].emit("busy (.*)");
    expect(await handle.isWaitingForInput()).toBe(false);
  });

  test.for([["text"], [[""]], [[/text/]], [["a\nb"]], [["x".repeat(257)]], [Array(33).fill("x")]])(
    "refuses %j",
    async ([busyWhen]) => {
      const { mock, terminal } = mockTerminal();
      await expect(terminal.spawn("prog", { busyWhen })).rejects.toMatchObject({ code: "invalid" });
      expect(mock.channels).toEqual([]);
    },
  );
});
