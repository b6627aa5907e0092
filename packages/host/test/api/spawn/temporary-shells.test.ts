import { UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";

const viewer = { reset() {}, write() {}, resize() {}, exit() {}, error() {} };

function connect(mock, appId = "app") {
  const guest = mock.connect({ appId, capabilities: ["terminal", "terminal.session"] });
  return { guest, terminal: createTerminalClient(guest.peer).terminal };
}
const idsIn = async (mock) => (await connect(mock).terminal.listSessions()).map(({ id }) => id);
const watch = (shell) =>
  new Promise((resolve) => {
    const view = shell.view({ ...viewer, reset: () => resolve(view) });
  });

test("is killed and forgotten ten minutes after its last viewer has gone, and no other shell is", async () => {
  await using mock = createMockHost({ clock: "manual" });
  const { guest, terminal } = connect(mock);
  const [shell, lasting] = [await terminal.spawnShell({ temporary: true }), await terminal.spawnShell()];
  await watch(shell);
  await mock.advance(3 * UNWATCHED_SHELL_MS);
  guest.peer.close();
  await mock.advance(UNWATCHED_SHELL_MS - 1);
  expect(mock.stillOpen()).toHaveLength(2);
  await mock.advance(1);
  await expect.poll(() => idsIn(mock)).toEqual([lasting.id]);
  expect(mock.stillOpen()).toHaveLength(1);
});

test("a viewer that comes back starts the ten minutes again", async () => {
  await using mock = createMockHost({ clock: "manual" });
  const first = connect(mock);
  const { id } = await first.terminal.spawnShell({ temporary: true });
  first.guest.peer.close();
  await mock.advance(UNWATCHED_SHELL_MS - 1);
  const second = connect(mock);
  await watch(await second.terminal.reattachSession(id));
  second.guest.peer.close();
  await mock.advance(UNWATCHED_SHELL_MS - 1);
  expect(await idsIn(mock)).toEqual([id]);
});

test.for([
  ["disposed", (guest) => guest.dispose()],
  ["refused terminal", (guest) => guest.revoke("terminal")],
  ["disposed after its connection was lost", (guest) => Promise.all([guest.peer.close(), guest.dispose()])],
])("ends at once when its guest is %s", async ([, end]) => {
  await using mock = createMockHost();
  const [own, other] = [connect(mock), connect(mock)];
  await own.terminal.spawnShell({ temporary: true });
  const kept = await other.terminal.spawnShell({ temporary: true });
  await watch(await own.terminal.reattachSession(kept.id));
  await end(own.guest);
  await expect.poll(() => idsIn(mock)).toEqual([kept.id]);
  expect(mock.stillOpen()).toHaveLength(1);
});

test("is forgotten too when terminal.session is revoked, which ends it", async () => {
  await using mock = createMockHost();
  const { guest, terminal } = connect(mock);
  await terminal.spawnShell({ temporary: true });
  guest.revoke("terminal.session");
  await expect.poll(() => idsIn(mock)).toEqual([]);
  expect(mock.stillOpen()).toEqual([]);
});

test("after a reload it ends with the guest that took it up", async () => {
  await using mock = createMockHost();
  const first = connect(mock);
  const { id } = await first.terminal.spawnShell({ temporary: true });
  first.guest.peer.close();
  const second = connect(mock);
  await watch(await second.terminal.reattachSession(id));
  await second.guest.dispose();
  expect(mock.stillOpen()).toEqual([]);
});

test("another app cannot end it by naming it", async () => {
  await using mock = createMockHost();
  const first = connect(mock);
  const { id } = await first.terminal.spawnShell({ temporary: true });
  first.guest.peer.close();
  const stranger = connect(mock, "other");
  await stranger.guest.peer.call("terminal.screen", { id }).catch(() => {});
  await stranger.guest.dispose();
  expect(await idsIn(mock)).toEqual([id]);
});

test("with no hooks, it lives on while it is busy, and only its own app is told that it expired", async () => {
  await using mock = createMockHost({ clock: "manual" });
  const { id } = await connect(mock).terminal.spawnShell({ temporary: true });
  mock.channels[0].setBusy(true);
  await mock.advance(3.5 * UNWATCHED_SHELL_MS);
  expect(await idsIn(mock)).toEqual([id]);
  mock.channels[0].setBusy(false);
  await mock.advance(UNWATCHED_SHELL_MS);
  await expect.poll(() => idsIn(mock)).toEqual([]);

  const ask = (appId) =>
    connect(mock, appId)
      .guest.peer.call("terminal.modes", { id })
      .catch((error) => error);
  expect(await ask("app")).toMatchObject({ reason: "unknown-session", data: { expired: true } });
  expect((await ask("other")).data).toBeUndefined();
});

test("an inMemory shell neither expires nor ends with its guest", async () => {
  await using mock = createMockHost({ clock: "manual" });
  const { guest, terminal } = connect(mock);
  const { id } = await terminal.spawnShell({ inMemory: true });
  await guest.dispose();
  await mock.advance(3 * UNWATCHED_SHELL_MS);
  expect(await connect(mock).terminal.listSessions()).toMatchObject([{ id, live: true, inMemory: true }]);
});
