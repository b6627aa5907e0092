import { assembleHost, memoryStore } from "@pstdio/host/internal";
import { inlineScreens } from "@pstdio/host/internal/screens";
import { createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { appGrant, exitOf, mockSpawn } from "../../../../test/support/driving.ts";

const endOf = (handle) => new Promise((resolve) => handle.onExit((code, signal) => resolve({ code, signal })));

test.for([
  { code: 3, signal: null },
  { code: null, signal: "SIGSEGV" },
])("the exit %j reaches handlers, views, lists and a later handle, after a restart too", async (exit) => {
  const { mock, terminal, handle, channel } = await mockSpawn({ rows: 2 });
  expect((await terminal.listSessions())[0]).not.toHaveProperty("exit");
  const viewed = new Promise((resolve, error) => {
    handle.view({ reset() {}, write() {}, resize() {}, exit: (code, signal) => resolve({ code, signal }), error });
  });
  await channel.emit("last words");
  channel.exit(exit);
  expect([await endOf(handle), await viewed]).toEqual([exit, exit]);

  await mock.restart();
  const later = createTerminalClient(mock.connect(appGrant).peer).terminal;
  expect(await later.listSessions()).toMatchObject([{ live: false, exit }]);
  expect(await later.reattachSession(handle.id)).toBeNull();
  expect(await later.reattachSession("unknown", { includeEnded: true })).toBeNull();
  const ended = await later.reattachSession(handle.id, { includeEnded: true });
  expect([(await ended.getScreen()).lines, await endOf(ended)]).toEqual([["last words", ""], exit]);
  await expect(ended.write("x")).rejects.toMatchObject({ code: "closed" });
});

test.for(["find", "read"])("a session that is removed during a restore's %s stays removed", async (step) => {
  const store = memoryStore({});
  function connect(seenStore) {
    const provider = createMockProvider();
    const host = assembleHost({ provider }, { screens: inlineScreens, createStore: () => seenStore });
    onTestFinished(() => host.dispose());
    const { peer } = host.connect(appGrant);
    return { peer, provider, terminal: createTerminalClient(peer).terminal };
  }
  const first = connect(store);
  const handle = await first.terminal.spawn("prog");
  await first.provider.channels[0].emit("private");
  first.provider.channels[0].exit();
  await exitOf(handle);

  // This store holds back its first answer until the session has been deleted under it.
  let removal;
  const slowStep = async (...args) => {
    const answer = await store[step](...args);
    if (removal) return answer;
    removal = Promise.resolve().then(() => second.terminal.killSession(handle.id));
    await expect.poll(store.list).toEqual([]);
    return answer;
  };
  const second = connect({ ...store, [step]: slowStep });
  const readOutput = () => second.peer.call("terminal.output", { id: handle.id });
  await readOutput().catch(() => {});
  await removal;
  await expect(readOutput()).rejects.toMatchObject({ code: "closed" });
});
