import { once } from "node:events";
import { ptyProvider, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { codeOf } from "../../../../test/support/driving.ts";
import { grant, keepersOf, stateFolder } from "../support/background.ts";
import { stdioCommand } from "../support/far.ts";
import { localHost } from "../support/local-sessions.ts";

const watching = { appId: grant.appId, capabilities: ["terminal.watch"] };
const PLACES = {
  "the keeper": (stateDir) => ({ stateDir }),
  "a far keeper": (stateDir) => ({
    provider: { ...ptyProvider(), id: stateDir, keeper: { command: stdioCommand(stateDir) } },
  }),
};

function hostIn(place) {
  const stateDir = stateFolder();
  const host = localHost({ approver: async () => "once", ...PLACES[place](stateDir) });
  function connect(guestGrant) {
    const guest = host.connect(guestGrant);
    return { guest, terminal: createTerminalClient(guest.peer).terminal };
  }
  return { stateDir, connect };
}

const firstScreen = (terminal, id) =>
  new Promise((reset, error) => terminal.viewSession(id, { reset, error, write() {}, resize() {}, exit() {} }));

test.for(Object.keys(PLACES))("in %s, a watcher only looks, and does not keep it running", async (place) => {
  const { stateDir, connect } = hostIn(place);
  const { terminal } = connect(grant);
  const shell = await terminal.spawn("bash");
  const watcher = connect(watching);
  const watched = await watcher.terminal.reattachSession(shell.id);
  expect(await firstScreen(watcher.terminal, shell.id)).toMatchObject({ isReadOnly: true });
  const refused = [watched.write("x"), watched.resize(9, 9), watched.kill(), watched.continueTurn()];
  expect(await Promise.all(refused.map(codeOf))).toEqual(refused.map(() => "denied"));

  // This stream is never acknowledged, so it stays open after the program's end.
  await watcher.guest.peer.call("terminal.follow", { id: shell.id, stream: "stalled" });
  await shell.run("seq 100000; echo $((6 * 7))nd");
  await watched.waitFor({ text: "42nd" });
  await shell.kill();
  await expect.poll(() => keepersOf(stateDir)).toEqual([]);
});

test("a far temporary shell outlasts a watcher's logout, and no watcher saves it from its user's", async () => {
  const { connect } = hostIn("a far keeper");
  const page = { ...grant, capabilities: ["terminal", "terminal.session"] };
  const first = connect(page);
  const { id } = await first.terminal.spawnShell({ temporary: true });
  await first.guest.dispose({ handOver: true });
  const [leaving, staying] = [connect(watching), connect(watching)];
  await firstScreen(leaving.terminal, id);
  await leaving.guest.dispose();
  expect(await firstScreen(staying.terminal, id)).toMatchObject({ isLive: true });
  await connect(page).guest.dispose();
  await expect.poll(() => staying.terminal.listSessions()).toEqual([]);
});

test("the server's JSON dialect opens no session for a watcher", async () => {
  const server = await serve(localHost(), { grant: watching });
  onTestFinished(() => server.close());
  const socket = new WebSocket(new URL("/v1/terminal", server.url), {
    headers: { authorization: `Bearer ${server.token}` },
  });
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "open", request: { cols: 80, rows: 24 } }));
  const [message] = await once(socket, "message");
  expect(JSON.parse(message)).toMatchObject({ type: "error", message: expect.stringContaining("terminal.session") });
});
