import * as limits from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test } from "vitest";

const SMALL = { cols: 80, rows: 24 };
const LARGE = { cols: 400, rows: 100 };
const bytesOf = ({ cols, rows }) => 12 * cols * (2 * rows + 1000);
const used = (limit) => ({
  code: "busy",
  reason: "share-used",
  data: { limit },
  message: expect.stringContaining(limit),
});

function hostWith(options = {}) {
  const mock = createMockHost({ approver: async () => "once", ...options });
  onTestFinished(() => mock.dispose());
  mock.program("prog", () => new Promise(() => {}));
  const connect = (appId) =>
    mock.connect({
      appId,
      terminalCommandPrefixes: ["prog"],
      capabilities: ["terminal", "terminal.session", "system.console"],
    });
  return { mock, connect, terminalOf: (appId) => createTerminalClient(connect(appId).peer).terminal };
}

test("screens are charged at a start and at a resize, and given back by a smaller size or an end", async () => {
  const { mock, terminalOf } = hostWith({ limits: { screenBytes: bytesOf(LARGE) + bytesOf(SMALL) } });
  const [large, small] = [await terminalOf("a").spawn("prog", LARGE), await terminalOf("a").spawn("prog", SMALL)];
  await expect(terminalOf("a").spawn("prog", SMALL)).rejects.toMatchObject(used("limits.screenBytes"));
  await expect(small.resize(81, 24)).rejects.toMatchObject(used("limits.screenBytes"));
  expect(await small.getScreen()).toMatchObject(SMALL);
  expect(mock.stillOpen()).toHaveLength(2);
  await terminalOf("b").spawn("prog", LARGE);

  await large.resize(SMALL.cols, SMALL.rows);
  await small.resize(LARGE.cols, LARGE.rows);
  await small.kill();
  await terminalOf("a").spawn("prog", LARGE);
});

test("resizes at the same time cannot pass the share together", async () => {
  const { terminalOf } = hostWith({ limits: { screenBytes: bytesOf(LARGE) + 3 * bytesOf(SMALL) } });
  const handles = await Promise.all([1, 2, 3, 4].map(() => terminalOf("a").spawn("prog", SMALL)));
  const results = await Promise.allSettled(handles.map((handle) => handle.resize(LARGE.cols, LARGE.rows)));
  expect(results.filter(({ status }) => status === "fulfilled")).toHaveLength(1);
});

test("a screen from the store is charged at the size that its history gives it", async () => {
  const { mock, connect, terminalOf } = hostWith({ limits: { screenBytes: bytesOf(LARGE) + 2 * bytesOf(SMALL) } });
  mock.program("echoes", (channel) => void channel.emit("hello"));
  const old = await terminalOf("a").spawn("echoes", SMALL);
  await old.resize(LARGE.cols, LARGE.rows);
  await mock.channels[0].emit("wide");
  await old.waitFor({ text: "wide" });
  await old.kill();
  const live = await terminalOf("a").spawn("prog", LARGE);
  const screen = () => connect("a").peer.call("terminal.screen", { id: old.id });
  await expect(screen()).rejects.toMatchObject(used("limits.screenBytes"));
  await live.kill();
  expect(await screen()).toMatchObject(LARGE);
});

test("an app whose screens fill its share can still read them all at once", async () => {
  const { mock, terminalOf } = hostWith({ limits: { screenBytes: 6 * bytesOf({ cols: 1000, rows: 2 }) } });
  mock.program("says", (channel) => void channel.emit("hello"));
  const start = () => terminalOf("a").spawn("says", { cols: 1000, rows: 2 });
  const handles = await Promise.all(Array.from({ length: 6 }, start));
  await Promise.all(handles.map((handle) => handle.waitFor({ text: "hello" })));
  const pages = await Promise.all([...handles, ...handles].map((handle) => handle.read()));
  expect(pages.map(({ text }) => text)).toEqual(Array(12).fill("hello"));
});

let ids = 0;
/** Each takes one of something on a new connection, and resolves once the host has had the chance to refuse. */
const parked = async (peer, call) => {
  call.catch(() => {});
  await Promise.race([call, peer.call("environment.get", {}).then(() => peer.call("environment.get", {}))]);
};
test.for([
  [
    "MAX_APP_CONSOLES",
    limits.MAX_APP_CONSOLES,
    async (peer) => peer.call("console.open", { binding: (await peer.call("environment.get", {})).binding }),
  ],
  [
    "limits.appBridgeSessions",
    limits.MAX_APP_BRIDGE_SESSIONS,
    (peer) => peer.call("terminal.session", { operation: "open", request: { ...SMALL, command: ["prog"] } }),
  ],
  [
    "MAX_RUNNING_COMMANDS",
    limits.MAX_RUNNING_COMMANDS,
    (peer) => parked(peer, peer.call("terminal.exec", { id: `${ids++}`, command: "prog" })),
  ],
  ["MAX_APP_LIST_WATCHES", limits.MAX_APP_LIST_WATCHES, (peer) => peer.call("terminal.changes", { watch: "w" })],
  [
    "MAX_GUEST_INPUT_BYTES",
    32,
    (peer, id) =>
      peer.call("terminal.stage", { id, offset: 0, data: new Uint8Array(limits.MAX_GUEST_INPUT_BYTES / 32) }),
  ],
])("more connections do not multiply %s", async ([name, count, take]) => {
  const { connect, terminalOf } = hostWith({ clock: "manual" });
  const [own, others] = [await terminalOf("a").spawn("prog"), await terminalOf("b").spawn("prog")];
  const guests = Array.from({ length: count }, () => connect("a"));
  await Promise.all(guests.map(({ peer }) => take(peer, own.id)));
  await expect(take(connect("a").peer, own.id)).rejects.toMatchObject(used(name));
  await take(connect("b").peer, others.id);
  await guests[0].dispose();
  await expect.poll(() => take(connect("a").peer, own.id).then(() => true)).toBe(true);
});

test.for([
  ["MAX_FOLLOWERS", limits.MAX_FOLLOWERS, (peer, id) => peer.call("terminal.follow", { id, stream: `${ids++}` })],
  ["MAX_APP_CALLS", limits.MAX_APP_CALLS, (peer, id) => peer.call("terminal.exit", { id })],
])("eight connections share one %s", async ([name, count, take]) => {
  const { connect, terminalOf } = hostWith();
  const { id } = await terminalOf("a").spawn("prog");
  const refusals = [];
  for (let guest = 0; guest < 8; guest++) {
    const { peer } = connect("a");
    for (let at = 0; at <= count / 8; at++) take(peer, id).catch((error) => refusals.push(error));
  }
  await expect.poll(() => refusals.length).toBeGreaterThanOrEqual(8);
  expect(refusals[0]).toMatchObject(used(name));
  await terminalOf("b").spawn("prog");
});

test("more connections do not multiply MAX_APP_CALL_BYTES, and a call's end gives its bytes back", async () => {
  const { connect, terminalOf } = hostWith({ clock: "manual" });
  const option = "o".repeat(limits.MAX_APP_CALL_BYTES / 40);
  // An answer waits for a menu, and a session takes one answer at a time.
  async function hold(appId) {
    const [guest, { id }] = [connect(appId), await terminalOf(appId).spawn("prog")];
    await parked(guest.peer, guest.peer.call("terminal.answer", { id, option }));
    return guest;
  }
  // Each call weighs a little more than its option, so the fortieth does not fit.
  const guests = await Promise.all(Array.from({ length: 39 }, () => hold("a")));
  await expect(hold("a")).rejects.toMatchObject(used("MAX_APP_CALL_BYTES"));
  await hold("b");
  await guests[0].dispose();
  await expect.poll(() => hold("a").then(() => true)).toBe(true);
});

test("a request that is too long says which part is, and quotes no value", async () => {
  const terminal = hostWith().terminalOf("a");
  const long = "v".repeat(limits.MAX_REQUEST_CHARS);
  await expect(terminal.spawn("prog", { env: { A: "1", BIG: long } })).rejects.toThrow(
    /environment variables take \d+: .* BIG\)/,
  );
  await expect(terminal.spawn("prog", { args: [long] })).rejects.toThrow(/the command takes \d+\)/);
});
