import { MAX_GUEST_INPUT_BYTES, MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { appGrant, codeOf, exitOf, mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";

const writesOf = (channel) => channel.writes.map((bytes) => Buffer.from(bytes).toString());

describe("spawn", () => {
  test("starts at 80 by 24 in the host's folder, with its arguments as given", async () => {
    const { channel } = await mockSpawn({ args: ["a b", "$(c)"], cwd: null });
    expect(channel.request).toEqual({ command: ["prog", "a b", "$(c)"], cols: 80, rows: 24 });
  });

  test("names a bad field or a failed start, and keeps to the app's quota", async () => {
    const { mock, terminal } = mockTerminal({ limits: { liveSessions: 1 } });
    await expect(terminal.spawn("prog", { cols: 1001 })).rejects.toThrow(
      "cols must be an integer from 1 to 1000, got 1001",
    );
    mock.failNext("open", new Error("no such folder"));
    await expect(terminal.spawn("prog")).rejects.toThrow("no such folder");
    const first = await terminal.spawn("prog");
    const otherWindow = createTerminalClient(mock.connect(appGrant).peer).terminal;
    expect(await codeOf(otherWindow.spawn("prog"))).toBe("busy");
    await first.kill();
    expect(await codeOf(otherWindow.spawn("prog"))).toBe("ok");
  });

  test("an abort during the start leaves no program", async () => {
    const { mock, terminal } = mockTerminal();
    const [hold, controller] = [mock.holdNext("open"), new AbortController()];
    const starting = codeOf(terminal.spawn("prog", controller));
    await hold.reached;
    controller.abort();
    hold.release();
    expect(await starting).toBe("aborted");
    await expect.poll(() => mock.channels.map(({ closed }) => closed)).toEqual([true]);
  });

  test("another app, or the same app on another device, is answered as if there were no such session", async () => {
    const { mock, guest, handle, channel } = await mockSpawn();
    const { peer } = mock.connect({ ...appGrant, appId: "other" });
    const ask = (from, id) => from.call("terminal.write", { id, data: "x" }).catch((error) => error);
    const unknown = await ask(peer, "nobody");
    guest.bind(createMockProvider({ id: "elsewhere" }));
    expect([unknown.code, await ask(peer, handle.id), await ask(guest.peer, handle.id)]).toEqual([
      "closed",
      unknown,
      unknown,
    ]);
    expect(channel).toMatchObject({ input: "", closed: false });
  });

  test("revoking the capability ends the guest's hold, but not the program", async () => {
    const { guest, handle, channel } = await mockSpawn();
    const [onData, onError] = [vi.fn(), vi.fn()];
    handle.onData(onData);
    handle.onError(onError);
    await handle.getCursor();
    guest.revoke("terminal");
    await channel.emit("secret");
    expect([await exitOf(handle), await codeOf(handle.getOutput()), channel.closed]).toEqual([null, "denied", false]);
    expect([onData.mock.calls, onError.mock.calls[0][0].message]).toEqual([[], "The capability terminal was revoked"]);
  });
});

describe("output", () => {
  test("no character is split, wherever the bytes are cut", async () => {
    const { mock, terminal } = mockTerminal();
    const line = "\uFEFF┌─—─┐é😀x";
    const bytes = Buffer.from(line);
    for (let cut = 1; cut < bytes.length; cut++) {
      const handle = await terminal.spawn("prog");
      const chunks = [];
      handle.onData((text, seq) => chunks.push([text, seq]));
      const channel = mock.channels.at(-1);
      await channel.emit(bytes.subarray(0, cut));
      expect(await handle.getOutput()).not.toContain("\uFFFD");
      await channel.emit(bytes.subarray(cut));
      channel.exit();
      await exitOf(handle);
      expect([chunks.map(([text]) => text).join(""), chunks.at(-1)[1]]).toEqual([line, bytes.length]);
      expect((await handle.getScreen()).lines[0]).toContain("┌─—─┐é😀x");
    }
  });

  test("any bytes decode as one stream would, however they are cut", async () => {
    const { mock, terminal } = mockTerminal();
    const byte = fc.constantFrom(0x41, 0x80, 0x9f, 0xbf, 0xc3, 0xe2, 0xed, 0xf0, 0xf4, 0xff);
    const property = fc.asyncProperty(fc.array(fc.array(byte, { minLength: 1, maxLength: 5 })), async (chunks) => {
      const handle = await terminal.spawn("prog");
      let text = "";
      handle.onData((chunk) => (text += chunk));
      for (const chunk of chunks) await mock.channels.at(-1).emit(Uint8Array.from(chunk));
      mock.channels.at(-1).exit();
      await exitOf(handle);
      expect(text).toBe(Buffer.from(chunks.flat()).toString());
    });
    await fc.assert(property, { seed: 4, numRuns: 100 });
  });

  test("getOutput gives the last 64 KiB from a character boundary, or what came after since", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit(`${"€".repeat(30_000)}end`);
    expect(await handle.getOutput()).toBe(`${"€".repeat(21_844)}end`);
    expect([await handle.getOutput({ since: 90_000 }), await handle.getOutput({ since: 90_003 })]).toEqual(["end", ""]);
  });
});

describe("the screen", () => {
  test("shows what a person would see, and what has scrolled off when asked", async () => {
    const { handle, channel } = await mockSpawn({ cols: 10, rows: 3 });
    await channel.emit("one\r\ntwo\r\n\x1b[31mXhree  \x1b[0m\rt\r\n漢😀\r\n");
    expect(await handle.getScreen()).toEqual({
      lines: ["three", "漢😀", ""],
      cursor: { x: 0, y: 2 },
      cols: 10,
      rows: 3,
    });
    expect((await handle.getScreen({ scrollback: true })).scrollback).toEqual(["one", "two"]);
    await channel.emit("漢😀");
    expect(await handle.getCursor()).toEqual({ x: 4, y: 2 });
    await handle.resize(20, 5);
    expect([(await handle.getScreen()).lines.length, channel.sizes]).toEqual([5, [{ cols: 20, rows: 5 }]]);
  });

  test("keeps its size and its text when the device refuses a resize", async () => {
    const { mock, handle, channel } = await mockSpawn({ cols: 10, rows: 2 });
    await channel.emit("\x1b[?1049h0123456789");
    mock.failNext("resize", new Error("refused"));
    await expect(handle.resize(4, 1)).rejects.toThrow("refused");
    expect(await handle.getScreen()).toMatchObject({ cols: 10, rows: 2, lines: ["0123456789", ""] });
  });

  test.for([
    ["accepts", (hold) => hold.release(), 20],
    ["refuses", (hold) => hold.fail(new Error("refused")), 10],
  ])("ends with the device's size when output comes before the device %s a resize", async ([, answer, cols]) => {
    const { mock, handle, channel } = await mockSpawn({ cols: 10, rows: 2 });
    const hold = mock.holdNext("resize");
    const resized = codeOf(handle.resize(20, 2));
    await hold.reached;
    await channel.emit("\x1b[99G|");
    expect((await handle.getScreen()).lines[0]).toBe("|".padStart(20));
    answer(hold);
    await resized;
    expect((await handle.getScreen()).cols).toBe(cols);
  });

  test.each([
    ["ab\x1b[6n", "\x1b[1;3R"],
    ["\x1b[c", "\x1b[?1;2c"],
    ["\x1b[18t", "\x1b[8;24;80t"],
    ["\x1b]11;?\x07", "\x1b]11;rgb:0000/0000/0000\x1b\\"],
    ["\x1b]4;1;?;67;?\x1b\\", "\x1b]4;1;rgb:cdcd/0000/0000\x1b\\\x1b]4;67;rgb:5f5f/8787/afaf\x1b\\"],
    ["\x1b]52;c;?\x07\x1b[5n", "\x1b[0n"],
  ])("answers the query %j with nobody watching", async (query, reply) => {
    const { channel } = await mockSpawn();
    await channel.emit(query);
    await expect.poll(() => channel.input).toBe(reply);
  });
});

describe("text and keys", () => {
  test("a paste follows the program's mode, and cannot end its own bracket", async () => {
    const { handle, channel } = await mockSpawn({}, { clock: "manual" });
    expect([(await handle.modes()).bracketedPaste, await handle.paste("a\r\nb\rc")]).toEqual([false, false]);
    await channel.emit("\x1b[?2004h");
    expect([
      (await handle.modes()).bracketedPaste,
      await handle.paste("a\r\n\x1b[20\x1b[201~1~\x9b201~\x03\tb"),
    ]).toEqual([true, true]);
    expect(writesOf(channel)).toEqual(["a\nb\nc", "\x1b[200~a\n␛[20␛[201~1~␛[201~␃\tb\x1b[201~"]);
  });

  test("each key has its sequence, and calls that are not awaited keep their order", async () => {
    const { handle, channel } = await mockSpawn();
    // biome-ignore format: a table
    const keys = {
      ENTER: "\r", up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D", home: "\x1b[H", end: "\x1b[F",
      tab: "\t", "Shift+Tab": "\x1b[Z", backspace: "\x7f", delete: "\x1b[3~", insert: "\x1b[2~", pageup: "\x1b[5~",
      pagedown: "\x1b[6~", space: " ", "ctrl+d": "\x04", "Ctrl+U": "\x15", f1: "\x1bOP", f12: "\x1b[24~", G: "G",
      "+": "+", "👍🏽": "👍🏽", "alt+B": "\x1bB", "alt+enter": "\x1b\r", "alt+left": "\x1b[1;3D", "alt+f5": "\x1b[15;3~", escape: "\x1b",
    };
    await Promise.all(Object.keys(keys).map((name) => handle.key(name)));
    expect(writesOf(channel)).toEqual(Object.values(keys));
  });

  test("arrows, home and end follow application-cursor mode", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit("\x1b[?1h");
    for (const name of ["up", "home", "end", "pageup"]) await handle.key(name);
    expect(writesOf(channel)).toEqual(["\x1bOA", "\x1bOH", "\x1bOF", "\x1b[5~"]);
  });

  test.each(["return", "", "ctrl+nope", "meta+a", "alt+", "constructor"])(
    "the key %j is invalid, and the error lists the names",
    async (name) => {
      const { handle } = await mockSpawn();
      await expect(handle.key(name)).rejects.toMatchObject({
        code: "invalid",
        message: expect.stringMatching(/enter, escape.*pagedown/),
      });
    },
  );

  test("Ctrl-C overtakes waiting input, which rejects with aborted", async () => {
    const { handle, channel } = await mockSpawn();
    const overtaken = [handle.paste("a"), handle.key("enter")].map(codeOf);
    await Promise.all([handle.key("ctrl+c"), handle.key("q")]);
    expect([await Promise.all(overtaken), channel.input]).toEqual([["aborted", "aborted"], "\x03q"]);
  });
});

test("a screen that is polled follows the output and the size, and outlasts a removal that comes after the asking", async () => {
  const { terminal, handle, channel } = await mockSpawn({ cols: 10, rows: 1 });
  const lines = async () => (await handle.getScreen()).lines;
  expect([await lines(), await lines()]).toEqual([[""], [""]]);
  await channel.emit("a");
  expect(await lines()).toEqual(["a"]);
  await handle.resize(10, 2);
  expect(await lines()).toEqual(["a", ""]);
  expect(await Promise.all([lines(), terminal.killSession(handle.id)])).toEqual([["a", ""], undefined]);
});

test("a guest's waiting input has one bound across both APIs, and gets its room back", async () => {
  const { mock } = mockTerminal();
  const { peer } = mock.connect({ ...appGrant, capabilities: ["terminal", "terminal.session"] });
  const { terminal } = createTerminalClient(peer);
  const handles = [];
  for (let bytes = 0; bytes < MAX_GUEST_INPUT_BYTES; bytes += MAX_QUEUED_INPUT_BYTES) {
    const [handle, hold] = [await terminal.spawn("prog"), mock.holdNext("write")];
    void handle.write(new Uint8Array(MAX_QUEUED_INPUT_BYTES));
    await hold.reached;
    handles.push(handle);
  }
  const { sessionId } = await peer.call("terminal.session", { operation: "open", request: { cols: 80, rows: 24 } });
  const type = () => codeOf(peer.call("terminal.session", { operation: "write", sessionId, data: "x" }));
  expect(await type()).toBe("busy");
  await handles[0].kill();
  expect(await type()).toBe("ok");
});
