import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";

/** A mock program that catches every signal, on a clock that only the test advances. */
async function stubborn(options = {}) {
  const mock = createMockHost({ clock: "manual", device: options });
  const { terminal } = createTerminalClient(
    mock.connect({ appId: "a", capabilities: ["terminal"], terminalCommandPrefixes: ["prog", "shell"] }).peer,
  );
  mock.program("prog", (channel) => channel.onSignal(() => {}));
  onTestFinished(() => {
    for (const channel of mock.channels) channel.exit();
    return mock.dispose();
  });
  const handle = await terminal.spawn("prog");
  return { mock, terminal, handle, channel: mock.channels[0] };
}

test.for([
  [undefined, "SIGHUP", 5000],
  [{ signal: "SIGTERM", graceMs: 60_000 }, "SIGTERM", 60_000],
])("kill(%j) sends %s, and SIGKILL only after %i ms", async ([options, first, graceMs]) => {
  const { mock, handle, channel } = await stubborn();
  const killed = handle.kill(options);
  await expect.poll(() => channel.signals).toEqual([first]);
  await mock.advance(graceMs - 1);
  expect(channel.signals).toEqual([first]);
  await mock.advance(1);
  await killed;
  expect(channel.signals).toEqual([first, "SIGKILL"]);
});

test("kill settles at the exit, with no time passing", async () => {
  const { handle, channel } = await stubborn();
  channel.onSignal(() => channel.exit(0));
  await handle.kill();
  expect(channel.closed).toBe(true);
});

test("a bad signal or grace is invalid, and nothing is sent", async () => {
  const { handle, channel } = await stubborn();
  for (const call of [
    () => handle.kill({ signal: "TERM" }),
    () => handle.kill({ graceMs: -1 }),
    () => handle.signal("x"),
  ]) {
    await expect(call()).rejects.toMatchObject({ code: "invalid" });
  }
  expect(channel.signals).toEqual([]);
});

test("signal sends nothing after its one signal, and rejects after the exit", async () => {
  const { mock, handle, channel } = await stubborn();
  await handle.signal("SIGUSR1");
  await mock.advance(60_000);
  expect(channel.signals).toEqual(["SIGUSR1"]);
  channel.exit();
  await handle.waitFor({ exit: true });
  await expect(handle.signal("SIGUSR1")).rejects.toMatchObject({ code: "closed", reason: "exited" });
});

test("signal spares an idle shell, and a device that cannot tell the job", async () => {
  const { mock, terminal } = await stubborn();
  const shell = await terminal.spawnShell();
  await expect(shell.signal("SIGINT")).rejects.toMatchObject({ code: "unavailable", reason: "no-job" });
  const blind = await stubborn({ observable: false });
  await expect(blind.handle.signal("SIGINT")).rejects.toMatchObject({ code: "unavailable", reason: "unknown-job" });
  expect([mock.channels[1].signals, blind.channel.signals]).toEqual([[], []]);
});

test("an exec that times out gets only 500 ms, and one that is cancelled the whole grace", async () => {
  const { mock, terminal } = await stubborn();
  const abort = new AbortController();
  const results = [terminal.exec("prog", { timeoutMs: 1000 }), terminal.exec("prog", { signal: abort.signal })];
  await expect.poll(() => mock.channels.length).toBe(3);
  const signals = () => mock.channels.slice(1).map((channel) => channel.signals.join());
  abort.abort();
  await expect.poll(signals).toEqual(["", "SIGHUP"]);
  await mock.advance(1499);
  expect(signals()).toEqual(["SIGHUP", "SIGHUP"]);
  await mock.advance(1);
  expect(await results[0]).toMatchObject({ timedOut: true });
  expect(signals()).toEqual(["SIGHUP,SIGKILL", "SIGHUP"]);
  await mock.advance(3500);
  expect(await results[1]).toMatchObject({ cancelled: true });
});
