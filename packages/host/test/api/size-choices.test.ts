import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, test } from "vitest";
import { appGrant, mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";

/** A person on a connection of their own, who has resized the session to this width. */
async function person(mock, id, cols) {
  const guest = mock.connect(appGrant);
  const viewer = { reset() {}, write() {}, resize() {}, exit() {}, error() {} };
  const view = createTerminalClient(guest.peer).terminal.viewSession(id, viewer);
  await view.resize(cols, 20);
  return { guest, view };
}

const widthOf = async (handle) => (await handle.getScreen()).cols;

test("a lost connection gives the session the size that its driver chose last", async () => {
  const { mock, handle } = await mockSpawn({ cols: 100, rows: 30 });
  await handle.resize(110, 30);
  const { guest } = await person(mock, handle.id, 50);
  expect(await widthOf(handle)).toBe(50);
  await guest.dispose();
  await expect.poll(() => widthOf(handle)).toBe(110);
});

test("a person whose size was replaced changes nothing by leaving", async () => {
  const { mock, handle } = await mockSpawn({ cols: 100, rows: 30 });
  const [first, second] = [await person(mock, handle.id, 50), await person(mock, handle.id, 60)];
  await first.guest.dispose();
  await handle.settled();
  expect(await widthOf(handle)).toBe(60);
  second.view.dispose();
  await expect.poll(() => widthOf(handle)).toBe(100);
});

test("a shell that only a person ever had keeps its size", async () => {
  const { mock, terminal } = mockTerminal({ approver: () => "once" });
  const shell = await terminal.spawnShell({ temporary: true });
  await (await person(mock, shell.id, 50)).guest.dispose();
  await shell.settled();
  expect(await widthOf(shell)).toBe(50);
});
