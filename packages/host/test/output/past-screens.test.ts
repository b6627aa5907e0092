import { APP_CHECKPOINT_BYTES } from "@pstdio/contract";
import { expect, onTestFinished, test, vi } from "vitest";
import { exitOf, mockSpawn } from "../../../../test/support/driving.ts";
import { memoryStore } from "../../src/history/memory-store.ts";
import { Checkpoints } from "../../src/output/checkpoints.ts";
import { Emulator } from "../../src/screen/emulator.ts";

const WHOLE = { styles: true, scrollback: true };
const lines = (count, word = "line") =>
  Array.from({ length: count }, (_, n) => `\x1b[3${n % 8}m${word} ${n} ${"€界".repeat(n % 40)}\r\n`).join("");

/** A session that notes each screen that it really showed. */
async function recorded(options) {
  const all = await mockSpawn({}, options);
  all.handle.onData(() => {});
  const moments = [];
  let at = 0;
  async function show(output) {
    await all.channel.emit(output);
    at += Buffer.byteLength(output);
    moments.push({ at, screen: await all.handle.getScreen(WHOLE) });
    return at;
  }
  return { ...all, moments, show };
}

test("each past screen is the one that was shown, in any order, and after the exit", async () => {
  const { handle, channel, show, moments } = await recorded();
  await show("\x1b[1;31mfirst\x1b[m\r\n");
  await handle.resize(50, 10);
  await show(lines(700));
  await show("\x1b[?1049h\x1b[H\x1b[7meditor\x1b[2;8r\x1b[8Hbottom of a full-screen program");
  // The narrow size cuts the alternate screen, although no output was drawn at it.
  await handle.resize(10, 10);
  await handle.resize(100, 30);
  await show(lines(700, "inside"));
  await show("\x1b[r\x1b[?1049lback\x1b[3");
  await show("2mgreen");

  for (const { at, screen } of [...moments.toReversed(), ...moments])
    expect(await handle.getScreen({ at, ...WHOLE }), `at ${at}`).toEqual(screen);
  channel.exit();
  await exitOf(handle);
  expect(await handle.getScreen({ at: moments[2].at, ...WHOLE })).toEqual(moments[2].screen);
  expect((await handle.getScreen({ at: 0 })).lines.join("")).toBe("");
});

test("resizes that fall exactly on a checkpoint are all applied", async () => {
  const { handle, show, moments } = await recorded();
  await show(`\x1b[?1049h${"x".repeat(64 * 1024 - 8)}`);
  await handle.resize(10, 5);
  await handle.resize(90, 30);
  await show("after");
  for (const { at, screen } of [moments[1], moments[1], moments[0]])
    expect(await handle.getScreen({ at, ...WHOLE })).toEqual(screen);
});

test("an offset inside a character shows what came before it, and one past the end is refused", async () => {
  const { handle, show } = await recorded();
  expect(await handle.getScreen({ at: 0 })).toEqual(await handle.getScreen());
  await show("a€b");
  expect((await handle.getScreen({ at: 3 })).lines[0]).toBe("a");
  await expect(handle.getScreen({ at: 6 })).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("at must be at most 5"),
  });
  for (const at of [-1, 1.5, "1"]) await expect(handle.getScreen({ at })).rejects.toMatchObject({ code: "invalid" });
});

test("a moment that was dropped is refused, and a later screen is marked", async () => {
  const { handle, show } = await recorded({ limits: { historyBytes: 100_000 } });
  const early = await show("early");
  const end = await show(lines(1500));
  for (const at of [0, early, end - 100_000])
    await expect(handle.getScreen({ at })).rejects.toMatchObject({ code: "unavailable", reason: "output-dropped" });
  // The second is drawn from a checkpoint, which has to remember the gap.
  for (const _ of [1, 2])
    expect(await handle.getScreen({ at: end })).toEqual({
      ...(await handle.getScreen()),
      gap: { from: 0, to: end - 100_000 },
    });
});

test("a step through a long history draws only a little of it", async () => {
  const { handle, show } = await recorded();
  const end = await show("\rworking on it, and still working".repeat(60_000));
  const writes = vi.spyOn(Emulator.prototype, "write");
  onTestFinished(() => vi.restoreAllMocks());
  const drawn = () => writes.mock.calls.reduce((sum, [bytes]) => sum + bytes.length, 0);
  await handle.getScreen({ at: end });
  expect(drawn()).toBe(end);
  for (let step = 1; step <= 20; step++) await handle.getScreen({ at: end - step * 10_000 });
  expect(drawn()).toBeLessThan(2 * end);
});

test("an app that fills its share of checkpoints loses its own oldest, and no other app's", () => {
  const checkpoints = new Checkpoints();
  const snapshot = "x".repeat(APP_CHECKPOINT_BYTES / 5);
  checkpoints.add("other", { sessionId: "b", at: 1, snapshot });
  for (const at of [1, 2, 3]) checkpoints.add("app", { sessionId: "a", at, snapshot });
  expect([1, 2, 9].map((at) => checkpoints.before("app", "a", at)?.at)).toEqual([undefined, 2, 3]);
  expect(checkpoints.before("other", "b", 1)).toBeDefined();
});

test("a long history in memory keeps each resize at its offset", async () => {
  const store = memoryStore({});
  const history = store.create({ id: "a", appId: "app", createdAt: 0, cols: 80, rows: 24 });
  history.append(new Uint8Array(7), 0);
  history.resized(40, 10, 0);
  for (let n = 1; n < 40_000; n++) history.append(new Uint8Array(1), 100 * n);
  expect((await store.read("a", 7, { maxBytes: 1, maxEntries: 9 })).entries[0]).toMatchObject({ cols: 40 });
});
