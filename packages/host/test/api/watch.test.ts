import { MAX_FOLLOWERS, MAX_QUEUED_INPUTS, OUTPUT_WINDOW_BYTES, UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { hostMethods } from "@pstdio/contract/schemas";
import { deferred } from "@pstdio/plumbing/async";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { codeOf, mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";
import { InputQueue } from "../../src/session/input-queue.ts";

function watcherOf(mock, capabilities = ["terminal.watch"], appId = "app") {
  const guest = mock.connect({ appId, capabilities });
  return { guest, peer: guest.peer, ...createTerminalClient(guest.peer) };
}

/** Opens a view, and resolves with what it is told once it has its first screen. */
async function viewOn(terminal, id, drawn) {
  const seen = { resets: [], text: "" };
  terminal.viewSession(id, {
    reset: (screen) => seen.resets.push(screen),
    write(text) {
      seen.text += text;
      return drawn;
    },
    resize() {},
    exit: (code) => Object.assign(seen, { exit: { code } }),
    error: (error) => Object.assign(seen, { error }),
  });
  await expect.poll(() => seen.resets.length).toBe(1);
  return seen;
}

test("a watcher can call the methods that read sessions, and none that does more than read", async () => {
  const { peer } = watcherOf(mockTerminal({ clock: "manual" }).mock);
  for (const [name, { kind, needs }] of Object.entries(hostMethods)) {
    const isOfSessions = name.startsWith("terminal.") && name !== "terminal.execHistory";
    const isOpen = kind === "reads" && (needs.length === 0 || isOfSessions);
    // The grant is checked before the params, so a method that is open finds these invalid.
    expect([name, await codeOf(peer.call(name, "bad"))]).toEqual([name, isOpen ? "invalid" : "denied"]);
  }
});

test("a watcher lists and reads its own app's sessions, and sees no approval", async () => {
  const asked = deferred();
  const approver = () => new Promise(() => asked.resolve());
  const { mock, handle, channel, terminal, guest } = await mockSpawn({}, { approver });
  await channel.emit("hello");
  terminal.spawn("other").catch(() => {});
  await asked.promise;
  const watcher = watcherOf(mock);
  expect(await watcher.terminal.listSessions()).toMatchObject([{ id: handle.id }]);
  const watched = await watcher.terminal.reattachSession(handle.id);
  await watched.waitFor({ text: "hello" });
  expect((await watched.read()).text).toBe("hello");
  expect(await watcherOf(mock, undefined, "other").terminal.listSessions()).toEqual([]);

  const { ids } = await guest.peer.call("approvals.pending", {});
  expect((await watcher.peer.call("approvals.pending", {})).ids).toEqual([]);
  expect(await watcher.peer.call("approvals.describe", { id: ids[0] })).toBeNull();
  await watcher.guest.dispose();
  expect([channel.closed, channel.input]).toEqual([false, ""]);
});

test("a watcher's timeline leaves out approvals", async () => {
  const { mock, terminal } = mockTerminal({ approver: async () => "once" });
  const handle = await terminal.spawn("other");
  await handle.resize(90, 30);
  const watched = await watcherOf(mock).terminal.reattachSession(handle.id);
  const kinds = async (reader) => (await reader.timeline()).entries.map(({ kind }) => kind);
  expect([await kinds(handle), await kinds(watched)]).toEqual([["approval", "resize"], ["resize"]]);
});

test.for([0, 1])("a watcher cannot wait for turn %i, which would collect it", async (turn) => {
  const { mock, handle } = await mockSpawn();
  const waiting = watcherOf(mock).peer.call("terminal.wait", { id: handle.id, for: "command", turn });
  expect(await codeOf(waiting)).toBe("denied");
});

test("a stalled watcher holds nothing back, and catches up when it returns", async () => {
  const { mock, handle, channel } = await mockSpawn({}, { clock: "manual" });
  handle.onData(() => {});
  const { terminal } = watcherOf(mock);
  const stall = deferred();
  const view = await viewOn(terminal, handle.id, stall.promise);
  const watched = await terminal.reattachSession(handle.id);
  let followed = 0;
  watched.onData((text) => {
    followed += text.length;
    return stall.promise;
  });
  await watched.modes();
  // The mock's clock stands still, so a program that waited for a reader would wait for ever.
  const flood = `${"x".repeat(78)}\r\n`.repeat(OUTPUT_WINDOW_BYTES / 16);
  await channel.emit(flood);
  await channel.emit("the end");
  await handle.kill();
  stall.resolve();
  await expect.poll(() => followed).toBe(flood.length + 7);
  await expect.poll(() => view.exit).toBeDefined();
  expect([view.resets.length, view.text.slice(-200)]).toEqual([2, expect.stringContaining("the end")]);
});

test("a watcher does not take the starter's hold on the first output, or a view's being alone", async () => {
  const { mock, guest, terminal } = mockTerminal({ clock: "manual" });
  // The SDK's handle would give up the hold by itself.
  const handle = await guest.peer.call("terminal.spawn", { program: "prog" });
  const [channel] = mock.channels;
  const watcher = watcherOf(mock);
  const view = await viewOn(watcher.terminal, handle.id);
  watcher.peer.call("terminal.exit", { id: handle.id }).catch(() => {});
  const watched = await watcher.terminal.reattachSession(handle.id);
  let isPrinted = false;
  const printing = channel.emit("\r".repeat(2 * OUTPUT_WINDOW_BYTES)).then(() => (isPrinted = true));
  const end = async () => (await watcher.peer.call("terminal.describe", { id: handle.id })).end;
  await expect.poll(end).toBeGreaterThan(OUTPUT_WINDOW_BYTES);
  await watched.getScreen();
  expect([isPrinted, (await end()) < 2 * OUTPUT_WINDOW_BYTES]).toEqual([false, true]);

  const own = await viewOn(terminal, handle.id);
  await printing;
  expect([own.resets[0].isAlone, own.resets[0].isReadOnly, view.resets[0].isReadOnly]).toEqual([true, undefined, true]);
});

test("watchers use up neither the app's streams nor a session's queue of input", async () => {
  const { mock, handle, terminal, channel } = await mockSpawn();
  const { id } = handle;
  const { peer } = watcherOf(mock);
  for (let n = 0; n < MAX_FOLLOWERS; n++) await peer.call("terminal.follow", { id, stream: `s${n}` });
  expect(await codeOf(peer.call("terminal.follow", { id, stream: "more" }))).toBe("busy");
  expect((await viewOn(terminal, id)).error).toBeUndefined();

  const queue = new InputQueue();
  queue.add(1, async () => {});
  for (let n = 0; n < MAX_QUEUED_INPUTS; n++) void queue.drained();
  expect(() => queue.add(1, async () => {})).not.toThrow();
  expect(channel.input).toBe("");
});

test("a watcher neither ends a temporary shell by logging out, nor keeps it alive", async () => {
  const { mock } = mockTerminal({ clock: "manual" });
  const page = watcherOf(mock, ["terminal", "terminal.session"]);
  const { id } = await page.terminal.spawnShell({ temporary: true });
  page.peer.close();
  const [leaving, staying] = [watcherOf(mock), watcherOf(mock)];
  await viewOn(leaving.terminal, id);
  const view = await viewOn(staying.terminal, id);
  await leaving.guest.dispose();
  expect(mock.channels[0].closed).toBe(false);
  await expect
    .poll(async () => {
      await mock.advance(UNWATCHED_SHELL_MS);
      return view.exit;
    })
    .toBeDefined();
});

test("revoking terminal leaves a watcher, and revoking terminal.watch ends its views", async () => {
  const { mock, handle } = await mockSpawn();
  const { guest, peer, terminal } = watcherOf(mock, ["terminal", "terminal.watch"]);
  const write = () => codeOf(peer.call("terminal.write", { id: handle.id, data: Uint8Array.of(97) }));
  expect(await write()).toBe("ok");
  guest.revoke("terminal");
  expect(await write()).toBe("denied");
  const view = await viewOn(terminal, handle.id);
  guest.revoke("terminal.watch");
  await expect.poll(() => view.error?.message).toContain("revoked");
  expect(await codeOf(terminal.listSessions())).toBe("denied");
});
