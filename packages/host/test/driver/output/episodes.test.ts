import { MAX_KEPT_EPISODES } from "@pstdio/contract";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { appGrant, exitOf, mockSpawn, mockTerminal } from "../../../../../test/support/driving.ts";

const loop = (word) => `${word} `.repeat(2000);
function listen(handle) {
  const patterns = [];
  return { patterns, stop: handle.onDegenerateOutput(({ pattern }) => patterns.push(pattern)) };
}

test("a loop is told once, and stays readable after the exit", async () => {
  const { handle, channel } = await mockSpawn();
  const episodes = [];
  handle.onDegenerateOutput((episode) => episodes.push(episode));
  await channel.emit("All is well\r\n");
  expect(await handle.getDegenerateInfo()).toBeNull();
  await channel.emit("\x1b[31mTrying again\x1b[0m\r\n".repeat(5000));
  channel.exit(0);
  await exitOf(handle);
  const last = await handle.getDegenerateInfo();
  expect(last).toMatchObject({ kind: "repeated-line", pattern: "Trying again" });
  await expect.poll(() => episodes).toEqual([last]);
});

test("a late handler hears only what follows, and one that unsubscribed hears no more", async () => {
  const { handle, channel } = await mockSpawn();
  const first = listen(handle);
  await channel.emit(loop("one"));
  await expect.poll(() => first.patterns).toEqual(["one"]);
  await handle.modes();
  const late = listen(handle);
  first.stop();
  await handle.modes();
  await channel.emit(loop("two"));
  await expect.poll(() => late.patterns).toEqual(["two"]);
  expect(first.patterns).toEqual(["one"]);
});

test("an episode during a lost connection is told after it, and none twice", async () => {
  const { mock } = mockTerminal();
  let peer;
  const client = createTerminalClient(() => (peer = mock.connect(appGrant).peer));
  onTestFinished(client.close);
  const { patterns } = listen(await client.terminal.spawn("prog"));
  await mock.channels[0].emit(loop("one"));
  await expect.poll(() => patterns).toEqual(["one"]);
  peer.close();
  await mock.channels[0].emit(loop("two"));
  await expect.poll(() => patterns).toEqual(["one", "two"]);
});

test("the host keeps only the latest episodes, and its wait ends at the exit", async () => {
  const { handle, channel, guest } = await mockSpawn();
  const total = MAX_KEPT_EPISODES + 3;
  const episodesAfter = (after) => guest.peer.call("terminal.episodes", { id: handle.id, after });
  for (let n = 1; n <= total; n++) await channel.emit(loop(`try${n}`));
  await expect.poll(() => handle.getDegenerateInfo()).toMatchObject({ pattern: `try${total}` });
  const { episodes } = await episodesAfter(0);
  expect([episodes.length, episodes[0].pattern]).toEqual([MAX_KEPT_EPISODES, "try4"]);
  await expect(episodesAfter(total + 1)).rejects.toThrow(`after must be at most ${total}`);
  const waiting = episodesAfter(total);
  channel.exit(0);
  expect(await waiting).toEqual({ episodes: [], total, ended: true });
});
