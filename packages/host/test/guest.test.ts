import { createConsoleClient } from "@pstdio/console-client";
import { createMockHost } from "@pstdio/host-mock";
import { expect, test } from "vitest";

async function guestWithConsole(mock) {
  const guest = mock.connect({ appId: "app", capabilities: ["system.console"] });
  const client = createConsoleClient(guest.peer);
  const { binding } = await client.environment.get();
  return { guest, open: () => client.console.open({ binding }) };
}

test.for([
  ["is open", (open) => open()],
  ["lost its capability", (open, guest) => open().then(() => guest.revoke("system.console"))],
])("dispose waits for the channel of a console that %s", async ([, prepare]) => {
  await using mock = createMockHost({ clock: "manual" });
  const { guest, open } = await guestWithConsole(mock);
  const hold = mock.holdNext("close");
  await prepare(open, guest);
  const openAtDisposal = guest.dispose().then(() => mock.stillOpen());
  await hold.reached;
  await mock.advance(5000);
  hold.release();
  expect(await openAtDisposal).toEqual([]);
});

test("dispose gives up on a channel that never closes", async () => {
  await using mock = createMockHost({ clock: "manual" });
  const { guest, open } = await guestWithConsole(mock);
  const closing = mock.holdNext("close");
  await open();
  let isDisposed = false;
  void guest.dispose().then(() => (isDisposed = true));
  await closing.reached;
  await mock.advance(14_000);
  expect(isDisposed).toBe(false);
  await mock.advance(1000);
  expect(isDisposed).toBe(true);
});
