import { describe, expect, test } from "vitest";
import { mockSpawn } from "../../../../../test/support/driving.ts";

async function programThatSet(modes, options) {
  const all = await mockSpawn(options);
  await all.channel.emit(`${modes}ready`);
  return {
    ...all,
    sent: () => all.channel.writes.map((bytes) => Buffer.from(bytes).toString("latin1").replaceAll("\x1b", "^")),
  };
}

const MODES = { plain: "", modifyOtherKeys: "\x1b[>4;2m", kitty: "\x1b[>1u" };
// biome-ignore format: a table, in the order of MODES
const KEYS = {
  "shift+enter":    ["\r",      "^[27;2;13~",  "^[13;2u"],
  "ctrl+enter":     ["\r",      "^[27;5;13~",  "^[13;5u"],
  "ctrl+left":      ["^[1;5D",  "^[1;5D",      "^[1;5D"],
  "ctrl+space":     ["\0",      "^[27;5;32~",  "^[32;5u"],
  "ctrl+]":         ["\x1d",    "^[27;5;93~",  "^[93;5u"],
  "ctrl+shift+a":   ["\x01",    "^[27;6;65~",  "^[97;6u"],
  "alt+ctrl+x":     ["^\x18",   "^[27;7;120~", "^[120;7u"],
  "shift+tab":      ["^[Z",     "^[Z",         "^[9;2u"],
  "shift+f5":       ["^[15;2~", "^[15;2~",     "^[15;2~"],
  "ctrl+backspace": ["\b",      "^[27;5;127~", "^[127;5u"],
  "shift+a":        ["A",       "A",           "A"],
  "ctrl+c":         ["\x03",    "^[27;5;99~",  "^[99;5u"],
  enter:            ["\r",      "\r",          "\r"],
  escape:           ["^",       "^",           "^[27u"],
};

describe("a key", () => {
  test.for(Object.keys(MODES).map((name, column) => [name, column]))(
    "is encoded in %s mode",
    async ([name, column]) => {
      const { handle, sent } = await programThatSet(MODES[name]);
      for (const key of Object.keys(KEYS)) await handle.key(key);
      expect(sent()).toEqual(Object.values(KEYS).map((row) => row[column]));
    },
  );

  test.for([
    ["popped", "\x1b[>1u\x1b[<u"],
    ["left on the alternate screen", "\x1b[?1049h\x1b[>1u\x1b[?1049l"],
    ["reset", "\x1b[>1u\x1b[>4;2m\x1bc"],
    ["turned off", "\x1b[>4;2m\x1b[>4m"],
  ])("is plain again once the mode is %s", async ([, modes]) => {
    const { handle, sent } = await programThatSet(modes);
    await handle.key("shift+enter");
    expect(sent()).toEqual(["\r"]);
  });

  test("a program that asks is told which of kitty's flags are on", async () => {
    const { sent } = await programThatSet("\x1b[?u\x1b[>7u\x1b[?u");
    await expect.poll(() => sent().join("")).toBe("^[?0u^[?5u");
  });
});

describe("typing", () => {
  test("is never a paste, and a line ending is one Enter", async () => {
    const { handle, channel } = await programThatSet("\x1b[?2004h");
    await handle.type(":wq\r\n😀\tb\n");
    expect(channel.input).toBe(":wq\r😀\tb\r");
  });

  test("sends nothing once its signal has aborted", async () => {
    const { handle, channel } = await programThatSet("\x1b[?1000h");
    const options = { signal: AbortSignal.abort() };
    const calls = ["type", "key", "paste", "write"].map((method) => handle[method]("a", options));
    for (const call of [...calls, handle.click({ x: 0, y: 0 }, options), handle.scroll(1, options)])
      await expect(call).rejects.toMatchObject({ code: "aborted" });
    expect(channel.input).toBe("");
  });
});

describe("the mouse", () => {
  test.for([
    ["\x1b[?1000h\x1b[?1006h", {}, "^[<0;3;2M^[<0;3;2m"],
    ["\x1b[?1002h\x1b[?1006h", { button: "right" }, "^[<2;3;2M^[<2;3;2m"],
    ["\x1b[?1003h\x1b[?1006h", { count: 2 }, "^[<0;3;2M^[<0;3;2m".repeat(2)],
    ["\x1b[?1000h", {}, '^[M #"^[M##"'],
    ["\x1b[?9h", {}, '^[M #"'],
  ])("follows the mode %j", async ([modes, options, report]) => {
    const { handle, sent } = await programThatSet(modes);
    await handle.click({ x: 2, y: 1 }, options);
    expect(sent().join("")).toBe(report);
    expect(sent()).toHaveLength(report.split("^").length - 1);
  });

  test("is unavailable when the program has not asked for it, or no longer does", async () => {
    for (const modes of ["", "\x1b[?1000h\x1b[?1000l"]) {
      const { handle, sent } = await programThatSet(modes);
      for (const call of [() => handle.click("ready"), () => handle.scroll(1)])
        await expect(call()).rejects.toMatchObject({ code: "unavailable", reason: "no-mouse" });
      expect(sent()).toEqual([]);
    }
  });

  test("sends nothing for a place that is not on the screen", async () => {
    const { handle, sent } = await programThatSet("\x1b[?1000h", { cols: 300 });
    await expect(handle.click({ x: 0, y: 24 })).rejects.toThrow("(0, 24) is outside the screen");
    await expect(handle.click({ x: 250, y: 0 })).rejects.toThrow("reaches only as far as");
    for (const target of [{ x: -1, y: 0 }, { x: 0.5, y: 0 }, { x: 1 }, "", null])
      await expect(handle.click(target)).rejects.toMatchObject({ code: "invalid" });
    await expect(handle.click("absent", { timeoutMs: 20 })).rejects.toMatchObject({ code: "timeout" });
    expect(sent()).toEqual([]);
  });
});

test("settled waits for the end of a synchronized frame", async () => {
  const { handle, channel } = await programThatSet("");
  const events = [];
  await channel.emit("\x1b[?2026hhalf");
  const settled = handle.settled().then(() => events.push("settled"));
  await handle.waitFor({ quietMs: 200 });
  events.push("frame ends");
  await channel.emit(" and the rest\x1b[?2026l");
  await settled;
  expect(events).toEqual(["frame ends", "settled"]);
});
