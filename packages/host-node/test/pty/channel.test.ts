import { readdirSync, readlinkSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { ptyProvider } from "../../src/pty/provider.ts";
import { isRunning, killAfterTest, nameOf, sh, size, stateOf } from "../support/local-sessions.ts";

async function open(command, acknowledged = Promise.resolve()) {
  let text = "";
  const output = {
    write(chunk) {
      text += Buffer.from(chunk);
      return acknowledged;
    },
    end: vi.fn(),
    fail: vi.fn(),
  };
  const channel = await ptyProvider().open({ ...size, command }, output, new AbortController().signal);
  onTestFinished(() => channel.close());
  return { channel, output, text: () => text };
}

function openTerminals() {
  return readdirSync("/proc/self/fd").filter((fd) => {
    try {
      return /^\/dev\/(pts\/|ptmx)/.test(readlinkSync(`/proc/self/fd/${fd}`));
    } catch {
      return false;
    }
  }).length;
}

test("close ends the program and frees the terminal although output is never acknowledged", async () => {
  const before = openTerminals();
  const { channel } = await open(sh("trap '' HUP; exec yes"), new Promise(() => {}));
  await expect.poll(() => [nameOf(channel.pid), stateOf(channel.pid)]).toEqual(["yes", "S"]);
  expect(openTerminals()).toBe(before + 2);
  await channel.close();
  expect(isRunning(channel.pid)).toBe(false);
  expect(openTerminals()).toBe(before);
});

test("close straight after open ends the program with a hangup, and reports that first", async () => {
  for (let run = 0; run < 20; run++) {
    const { channel, output } = await open(["sleep", "1000"]);
    expect(channel.foreground()).toEqual({ name: "sleep", isJob: false });
    await channel.close();
    expect(output.end.mock.calls).toEqual([[{ code: null, signal: "SIGHUP" }]]);
  }
});

test("close after a natural exit kills nothing", async () => {
  const { channel, output, text } = await open(sh("trap '' HUP; sleep 100 & echo $!"));
  await expect.poll(() => output.end).toHaveBeenCalled();
  const child = Number(text());
  killAfterTest(child);
  await channel.close();
  await expect.poll(() => [nameOf(child), stateOf(child)]).toEqual(["sleep", "S"]);
});

test("a waiting write settles at close, and later input does nothing", async () => {
  const { channel, output, text } = await open(sh("stty raw -echo; echo ready; exec sleep 1000"));
  await expect.poll(text).toContain("ready");
  const pending = channel.write(new Uint8Array(1024 * 1024));
  await channel.close();
  await pending;
  await channel.write(Uint8Array.of(1));
  await channel.resize(10, 10);
  expect(channel.foreground()).toBeUndefined();
  expect(output.fail).not.toHaveBeenCalled();
});

test("starts nothing once the open is abandoned", async () => {
  const before = openTerminals();
  const opening = ptyProvider().open({ ...size, command: ["cat"] }, {}, AbortSignal.abort(new Error("abandoned")));
  await expect(opening).rejects.toThrow("abandoned");
  expect(openTerminals()).toBe(before);
});
