import { createMockProvider } from "@pstdio/host-mock";
import { describe, expect, test } from "vitest";
import { mockTerminal } from "../../../../../test/support/driving.ts";

const OPTIONS = ["Yes", "Always", "No"];
const frame = (at) =>
  `\x1b[?25l\x1b[2J\x1b[HProceed?${OPTIONS.map((text, n) => `\r\n${n === at ? "❯" : " "} ${n + 1}. ${text}`).join("")}`;

const LISTENING = { reading: "listening", isRunning: false, isCanonical: false };
const RUNNING = { reading: "no", isRunning: true, isCanonical: false };
const ASLEEP = { reading: "no", isRunning: false, isCanonical: false };

/** A program at a menu, where `probe(n)` is the kernel's answer to probe number `n`. */
async function atMenu(probe) {
  const device = createMockProvider();
  let count = 0;
  const next = async () => probe(count++);
  const { guest, terminal } = mockTerminal();
  await guest.bind({ ...device, open: async (...args) => ({ ...(await device.open(...args)), probe: next }) });
  const handle = await terminal.spawn("prog");
  const [channel] = device.channels;
  let at = 0;
  channel.onInput((text) => channel.emit(text === "\r" ? "\x1b[2JDone" : frame(++at)));
  await channel.emit(frame(at));
  return { handle, channel };
}

// Five calm probes are what it takes for a program to count as settled, so it is away for the probe that follows.
describe.for([
  ["collects garbage", Array(8).fill(RUNNING)],
  ["waits for another of its threads", [ASLEEP]],
])("a menu whose event loop %s just as it is looked at", ([, away]) => {
  const probes = [...Array(5).fill(LISTENING), ...away];
  const inTurn = (n) => probes[n % probes.length];

  test("is still the prompt", async () => {
    const { handle } = await atMenu(inTurn);
    expect((await handle.getPrompt())?.options).toEqual(OPTIONS);
  });

  test("is answered", async () => {
    const { handle, channel } = await atMenu(inTurn);
    expect([await handle.answerPrompt("No"), channel.input]).toEqual(["No", "\x1b[B\x1b[B\r"]);
  });

  test("is sent no text", async () => {
    const { handle, channel } = await atMenu(inTurn);
    await expect(handle.submit("No, do not", { timeoutMs: 3000 })).rejects.toMatchObject({ reason: "menu" });
    expect(channel.input).toBe("");
  });
});

test("a menu that is half redrawn is sent no text", async () => {
  const { handle, channel } = await atMenu((n) => {
    if (n === 5) void channel.emit(`${frame(0)}\x1b[?2026l`);
    return LISTENING;
  });
  await channel.emit("\x1b[?2026h\x1b[2J");
  await expect(handle.submit("No, do not", { timeoutMs: 3000 })).rejects.toMatchObject({ reason: "menu" });
  expect(channel.input).toBe("");
});

test.for([
  ["works", RUNNING],
  ["sleeps", ASLEEP],
])("a menu is only left on the screen by a program that %s and never reads", async ([, away]) => {
  let probe = LISTENING;
  const { handle } = await atMenu(() => probe);
  expect(await handle.getPrompt()).not.toBeNull();
  probe = away;
  expect(await handle.getPrompt()).toBeNull();
});

test("a menu that is cleared just as its program starts to read is no prompt", async () => {
  const { handle, channel } = await atMenu((n) => {
    if (n === 5) void channel.emit("\x1b[2J\x1b[HName: ");
    return n === 5 ? RUNNING : LISTENING;
  });
  expect(await handle.getPrompt()).toBeNull();
});

test("a turn that waits for a text does not also wait to see whether a menu is live", async () => {
  let probesAtWork = 0;
  const { handle, channel } = await atMenu(() =>
    channel.input.endsWith("\r") && ++probesAtWork < 60 ? RUNNING : LISTENING,
  );
  channel.onInput(() => channel.emit(frame(2).replace("Proceed?", "Sure?")));
  expect(await handle.submit("", { until: { text: "Sure?" } })).not.toHaveProperty("prompt.question");
  expect(probesAtWork).toBeLessThan(60);
});

test("a list with a visible cursor takes no text where the terminal's modes are unknown", async () => {
  const { handle, channel } = await atMenu(() => ({}));
  await channel.emit("\x1b[?25h\x1b[2J\x1b[HGo on?\r\n> Yes\r\n  No\r\n");
  expect(await handle.getPrompt()).toBeNull();
  await expect(handle.submit("hello there")).rejects.toMatchObject({ reason: "no-text-input" });
  expect(channel.input).toBe("");
});
