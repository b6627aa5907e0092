import { APPROVAL_TIMEOUT_MS, EXEC_TIMEOUT_MS, MAX_EXEC_OUTPUT_BYTES, MAX_RUNNING_COMMANDS } from "@pstdio/contract";
import { createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, test } from "vitest";
import { appGrant, mockTerminal } from "../../../../../test/support/driving.ts";

const stopped = { output: "", exitCode: null, timedOut: false, cancelled: false };

async function firstChannel(mock) {
  await expect.poll(() => mock.channels.length).toBe(1);
  return mock.channels[0];
}

function printing(data) {
  const { mock, terminal } = mockTerminal();
  mock.program("prog", (channel) => {
    channel.emit(data);
    channel.exit(0);
  });
  return terminal.exec("prog");
}

test("a mock serves a line by the whole of it, or else by its first word", async () => {
  const { mock, terminal } = mockTerminal({ approver: async () => "once" });
  mock.program("prog", (channel) => channel.exit(1));
  mock.program("prog b", (channel) => channel.exit(2));
  const lines = ["prog a", "prog b", "prog $(c)"];
  const results = await Promise.all(lines.map((line) => terminal.exec(line)));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([1, 2, 1]);
  expect(mock.channels.map(({ line }) => line)).toEqual(lines);
});

describe("approval", () => {
  test.each(["prog status && rm x", "prog log $(rm x)", "prog log > ~/.bashrc", "PATH=. prog", "prog status\nrm x"])(
    "%j asks though prog is allowed, and a denial starts nothing",
    async (line) => {
      const { mock, terminal } = mockTerminal();
      const result = terminal.exec(line);
      (await mock.nextPrompt()).answer("deny");
      expect([await result, mock.channels]).toEqual([null, []]);
    },
  );

  test("an unanswered prompt is a denial", async () => {
    const { mock, terminal } = mockTerminal({ clock: "manual" });
    const result = terminal.exec("rm x");
    await mock.nextPrompt();
    await mock.advance(APPROVAL_TIMEOUT_MS);
    expect([await result, mock.channels]).toEqual([null, []]);
  });

  test.each([
    [{ headless: true }, /"rm".*terminalCommandPrefixes/],
    [{ capabilities: [] }, /capability: terminal/],
  ])("a guest with %j is refused", async (grant, message) => {
    const { mock } = mockTerminal();
    const { terminal } = createTerminalClient(mock.connect({ ...appGrant, ...grant }).peer);
    await expect(terminal.exec("prog && rm x")).rejects.toMatchObject({
      code: "denied",
      message: expect.stringMatching(message),
    });
    expect(mock.channels).toEqual([]);
  });

  test("an abort takes the prompt down and is a cancellation", async () => {
    const { mock, terminal } = mockTerminal();
    const abort = new AbortController();
    const result = terminal.exec("rm x", { signal: abort.signal });
    await mock.nextPrompt();
    abort.abort();
    expect([await result, mock.prompts(), mock.channels]).toEqual([{ ...stopped, cancelled: true }, [], []]);
  });

  test("a device whose shell is cmd gets its own command line", async () => {
    const { guest, terminal } = mockTerminal();
    const device = createMockProvider();
    device.program("cmd.exe", (channel) => channel.exit(0));
    guest.bind({ ...device, shell: "cmd" });
    await terminal.exec("prog a");
    expect(device.channels[0].request).toMatchObject({
      command: ["cmd.exe", "/d", "/s", "/c", "prog a"],
      env: { NoDefaultCurrentDirectoryInExePath: "1" },
    });
  });
});

describe("ending", () => {
  test("the timeout starts with the command, not with its prompt", async () => {
    const { mock, terminal } = mockTerminal({ clock: "manual" });
    const result = terminal.exec("make");
    const prompt = await mock.nextPrompt();
    await mock.advance(APPROVAL_TIMEOUT_MS - 1);
    prompt.answer("once");
    const channel = await firstChannel(mock);
    await channel.emit("so far");
    await mock.advance(EXEC_TIMEOUT_MS - 1);
    expect(channel.signals).toEqual([]);
    await mock.advance(1);
    expect(await result).toEqual({ ...stopped, output: "so far", timedOut: true });
    expect([channel.signals, mock.stillOpen()]).toEqual([["SIGHUP", "SIGKILL"], []]);
  });

  test("a signal that has already fired starts nothing", async () => {
    const { mock, terminal } = mockTerminal();
    expect(await terminal.exec("prog", { signal: AbortSignal.abort() })).toEqual({ ...stopped, cancelled: true });
    expect(mock.channels).toEqual([]);
  });

  test("an abort while the device is opening closes what comes late", async () => {
    const { mock, terminal } = mockTerminal();
    const held = mock.holdNext("open");
    const abort = new AbortController();
    const result = terminal.exec("prog", { signal: abort.signal });
    await held.reached;
    abort.abort();
    expect(await result).toEqual({ ...stopped, cancelled: true });
    held.release();
    await expect.poll(() => mock.channels[0]?.closed).toBe(true);
  });

  test.each([
    ["the capability", (guest) => guest.revoke("terminal"), { cancelled: true }],
    ["the device", (guest) => guest.disconnect(), { cancelled: true }],
    ["the connection", (guest) => guest.peer.close(), { code: "closed" }],
  ])("losing %s kills the command", async (_, lose, expected) => {
    const { mock, guest, terminal } = mockTerminal();
    const result = terminal.exec("prog").catch((error) => error);
    const channel = await firstChannel(mock);
    lose(guest);
    expect(await result).toMatchObject(expected);
    await expect.poll(() => channel.signals).toEqual(["SIGHUP", "SIGKILL"]);
  });

  test("a device that breaks is a failure, not an exit", async () => {
    const { mock, terminal } = mockTerminal();
    mock.program("prog", (channel) => channel.fail(new Error("The cable came out")));
    await expect(terminal.exec("prog")).rejects.toMatchObject({ code: "failed" });
  });
});

describe("limits", () => {
  test("a guest at its quota is busy until it cancels a command", async () => {
    const { mock, terminal } = mockTerminal();
    const abort = new AbortController();
    const running = Array.from({ length: MAX_RUNNING_COMMANDS }, () => terminal.exec("prog", { signal: abort.signal }));
    await expect(terminal.exec("prog")).rejects.toMatchObject({ code: "busy" });
    abort.abort();
    await Promise.all(running);
    mock.program("prog", (channel) => channel.exit(0));
    expect(await terminal.exec("prog")).toMatchObject({ exitCode: 0 });
  });

  test.each([
    ["prog\0", {}, /command/],
    [undefined, {}, /command/],
    ["prog", { timeoutMs: 0 }, /timeoutMs/],
    ["prog", { timeoutMs: 2 ** 31 }, /timeoutMs/],
  ])("refuses %j with %j", async (line, options, message) => {
    const refusal = { code: "invalid", message: expect.stringMatching(message) };
    await expect(mockTerminal().terminal.exec(line, options)).rejects.toMatchObject(refusal);
  });

  test("output of exactly the limit is whole", async () => {
    const output = `\ufeff${"—".repeat((MAX_EXEC_OUTPUT_BYTES - 5) / 3)}\r\n`;
    expect(Buffer.byteLength(output)).toBe(MAX_EXEC_OUTPUT_BYTES);
    expect(await printing(output)).toEqual({ ...stopped, output, exitCode: 0 });
  });

  test.each([1, 2, 3, 4])("longer output is cut between characters, at offset %i", async (offset) => {
    const sent = "<".repeat(offset) + "😀".repeat(MAX_EXEC_OUTPUT_BYTES / 2) + ">".repeat(offset);
    const { output, truncated } = await printing(sent);
    const [head, omitted, tail] = output.split(/\n\[(\d+) bytes omitted\]\n/);
    expect([truncated, sent.startsWith(head), sent.endsWith(tail)]).toEqual([true, true, true]);
    expect(Buffer.byteLength(head + tail) + Number(omitted)).toBe(Buffer.byteLength(sent));
    expect(Buffer.byteLength(head + tail)).toBeGreaterThan(MAX_EXEC_OUTPUT_BYTES - 8);
  });
});
