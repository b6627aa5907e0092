import {
  KEEPER_TIMEOUT_MS,
  MAX_CHUNK_BYTES,
  MAX_UNSENT_BYTES,
  OUTPUT_WINDOW_BYTES,
  SILENCE_TIMEOUT_MS,
} from "@pstdio/contract";
import { assembleHost, serveGuestLines } from "@pstdio/host/internal";
import { createMockProvider } from "@pstdio/host-mock";
import { oneAtATime } from "@pstdio/plumbing/async";
import { pieces } from "@pstdio/plumbing/bytes";
import { byteTransport, createPeer, RpcError, receiveStream } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ManualClock } from "../../../host-mock/src/manual-clock.ts";
import { inlineScreens } from "../../src/screen/inline-screens.ts";

const never = () => new Promise(() => {});
const nextTurn = () => new Promise(setImmediate);
const info = (id, more) => ({
  ...{ id, command: "sh", cwd: null, appId: "user", createdAt: 1, lastActiveAt: 1, live: true },
  ...more,
});

const SOUND = {
  "terminal.spawn": () => ({ id: "far" }),
  "terminal.describe": ({ id }) => (id === "far" ? info(id, { end: 5 }) : null),
  "terminal.list": () => ({ sessions: [info("far")], more: false }),
  "terminal.exit": never,
  "terminal.modes": () => ({ bracketedPaste: true, applicationCursorKeys: false, alternateScreen: false }),
};

/**
 * A host with two users. One is on a device whose keeper answers with `methods`, or whose whole program is `serve`.
 * The other has a session in the host itself, which must work whatever that device does.
 */
async function setUp(methods = {}, serve = undefined) {
  const clock = new ManualClock();
  const device = { links: [], isDown: false, isReading: true };
  const mock = createMockProvider();
  mock.program("cat", ({ onInput, emit }) => onInput((text) => void emit(text)));
  const serveMethods = (transport) =>
    serveGuestLines(transport, (line) => {
      const peer = createPeer(line);
      for (const [method, answer] of Object.entries({ ...SOUND, ...methods }))
        peer.handle(method, (params) => answer(params, peer));
    });
  async function open(request, output, signal) {
    if (request.command[0] !== "pstdio-term") return mock.open(request, output, signal);
    if (device.isDown) throw new Error("no route");
    let receive;
    const inOrder = oneAtATime();
    const write = (bytes) =>
      inOrder(async () => {
        for (const piece of pieces(bytes, MAX_CHUNK_BYTES)) await output.write(piece);
      });
    const link = { output, write, isClosed: false };
    link.transport = byteTransport({
      send: (bytes) => void link.write(bytes).catch(() => {}),
      listen: (onBytes) => (receive = onBytes),
      close() {},
    });
    device.links.push(link);
    void (serve ?? serveMethods)(link.transport);
    return {
      write: async (bytes) => (device.isReading ? void receive(bytes) : never()),
      endInput: async () => {},
      async close() {
        link.isClosed = true;
        link.transport.close();
      },
    };
  }
  const host = assembleHost({ provider: mock }, { screens: inlineScreens, clock, trustsEveryCommand: true });
  onTestFinished(() => host.dispose());
  const otherTerminal = createTerminalClient(
    host.connect({ appId: "other", capabilities: ["terminal"] }).peer,
  ).terminal;
  const other = await otherTerminal.spawn("cat");
  const provider = { ...mock, id: "far", keeper: true, open };
  function connect(capabilities = ["terminal", "background"]) {
    const guest = host.connect({ appId: "user", capabilities });
    guest.bind(provider);
    return { guest, peer: guest.peer, terminal: createTerminalClient(guest.peer).terminal };
  }
  let echoes = 0;
  async function expectOtherUnharmed() {
    await other.write(`echo${++echoes}.`);
    await other.waitFor({ text: `echo${echoes}.` });
    expect(await otherTerminal.listSessions()).toMatchObject([{ id: other.id, command: "cat", live: true }]);
  }
  function cut() {
    device.isDown = true;
    device.links.at(-1).output.fail(new Error("cut"));
  }
  return { ...connect(), connect, clock, device, other, cut, expectOtherUnharmed };
}

const follow = (peer, data = () => {}) =>
  new Promise((end, fail) => {
    receiveStream(peer, { id: "s", window: 100 * OUTPUT_WINDOW_BYTES }, { data, end, fail });
    peer.call("terminal.follow", { id: "far", stream: "s" }).catch(fail);
  });

describe("a far keeper that sends junk", () => {
  test.each([
    ["a frame that is too long", [255, 255, 255, 255]],
    ["a frame that is no MessagePack", [0, 0, 0, 2, 0xc1, 0xc1]],
    ["a frame that is no message", [0, 0, 0, 1, 7]],
  ])("%s costs the link, and the next call has a new one", async (_, bytes) => {
    const { peer, device, terminal, expectOtherUnharmed } = await setUp({ "terminal.write": never });
    const handle = await terminal.spawn("sh");
    const writing = handle.write("x");
    await peer.call("terminal.modes", { id: "far" });
    void device.links[0].write(Uint8Array.from(bytes));
    await expect(writing).rejects.toMatchObject({ reason: "unreachable", message: expect.stringContaining("Bad") });
    expect(await handle.modes()).toMatchObject({ bracketedPaste: true });
    expect(device.links.map(({ isClosed }) => isClosed)).toEqual([true, false]);
    await expectOtherUnharmed();
  });

  test.each([
    ["terminal.spawn", { program: "sh" }, { id: "../other" }],
    ["terminal.screen", { id: "far" }, { lines: Array(200_000).fill(0) }],
    ["terminal.history", { id: "far", since: 0 }, { start: 0, data: "text" }],
    ["terminal.list", {}, { sessions: [{ id: "far" }], more: false }],
    ["terminal.write", { id: "far", data: "x" }, "done"],
  ])("a bad answer to %s fails that call", async (method, params, answer) => {
    const { peer } = await setUp({ [method]: () => answer });
    await expect(peer.call(method, params)).rejects.toMatchObject({
      code: "failed",
      message: expect.stringContaining(`bad answer to ${method}`),
    });
    expect(await peer.call("terminal.modes", { id: "far" })).toMatchObject({ bracketedPaste: true });
  });

  test("it cannot claim another app's session, or give its own to another app", async () => {
    const world = await setUp({
      "terminal.spawn": () => ({ id: world.other.id }),
      "terminal.list": () => ({ sessions: [info(world.other.id), info("far", { appId: "other" })], more: false }),
    });
    expect(await world.terminal.listSessions()).toMatchObject([{ id: "far", appId: "user" }]);
    const { id } = await world.peer.call("terminal.spawn", { program: "sh", temporary: true });
    for (const method of ["terminal.screen", "terminal.kill"])
      await expect(world.peer.call(method, { id })).rejects.toMatchObject({ reason: "unknown-session" });
    await world.terminal.killSession(id);
    await world.guest.dispose();
    await world.expectOtherUnharmed();
  });

  test.each([
    ["repeats a page", () => [info("far")], "never ends"],
    ["has empty pages", () => [], "never ends"],
    ["always has more", ({ skip }) => [info(`s${skip}`, { command: "x".repeat(1_000_000) })], "lists more than"],
  ])("a list that %s is refused", async (_, page, problem) => {
    const { terminal } = await setUp({ "terminal.list": (params) => ({ sessions: page(params), more: true }) });
    await expect(terminal.listSessions()).rejects.toThrow(problem);
  });

  test("a list that trickles for ever is refused after a minute", async () => {
    const { terminal, clock } = await setUp({
      async "terminal.list"({ skip }) {
        await clock.advance(20_000);
        return { sessions: [info(`s${skip}`)], more: true };
      },
    });
    await expect(terminal.listSessions()).rejects.toThrow("never ends");
  });

  test.each([
    ["overruns its window", Array(40).fill({ data: new Uint8Array(65_536) }), "overran"],
    ["overruns it with events", Array(2000).fill({ event: { kind: "new" } }), "overran"],
    ["has a bad event", [{ event: { kind: "reset", cols: 1e9, rows: 1e9 } }], "bad event"],
    ["has a bad exit", [{ end: { code: "none" } }], "bad exit"],
    ["has no bytes", [{ data: "text" }], "neither"],
  ])("a stream that %s fails", async (_, items, problem) => {
    const { peer } = await setUp({
      "terminal.follow"({ stream }, far) {
        for (const item of items) far.notify(`$/stream/${stream}`, item);
      },
    });
    let received = 0;
    await expect(follow(peer, ({ length }) => void (received += length))).rejects.toThrow(problem);
    expect(received).toBeLessThanOrEqual(OUTPUT_WINDOW_BYTES);
  });

  test("its own calls reach neither the host nor the guest", async () => {
    let far;
    const { peer, terminal } = await setUp({
      "terminal.list"(_, line) {
        far = line;
        return { sessions: [], more: false };
      },
    });
    const heard = vi.fn();
    const methods = ["terminal.spawn", "terminal.list", "keeper.accept", "environment.changed", "$/stream/s"];
    for (const method of methods) peer.handle(method, heard);
    await terminal.listSessions();
    for (const method of methods) await expect(far.call(method, {})).rejects.toThrow("Unknown method");
    expect(heard).not.toHaveBeenCalled();
  });

  test("another version of the link is named as the cause", async () => {
    const { terminal } = await setUp({}, (transport) =>
      createPeer(transport).handle("keeper.hello", () => ({ version: 2 })),
    );
    await expect(terminal.spawn("sh")).rejects.toThrow(/version 2 .* version 1\. Install the same release/);
  });
});

describe("a far keeper that floods or stalls", () => {
  test("other users are served during a flood that never yields by itself", async () => {
    const { terminal, device, expectOtherUnharmed } = await setUp();
    await terminal.spawn("sh");
    let frame;
    byteTransport({ send: (bytes) => (frame = bytes), listen() {}, close() {} }).send({
      jsonrpc: "2.0",
      method: "noise",
      params: "x".repeat(1000),
    });
    let [isOver, frames] = [false, 0];
    const flood = (async () => {
      for (; !isOver && frames < 1e6; frames++) await device.links[0].write(frame.slice());
    })();
    await nextTurn();
    expect(frames).toBeLessThan(1000);
    await expectOtherUnharmed();
    isOver = true;
    await flood;
  });

  test("one that never reads loses its link when the unsent bytes reach their limit", async () => {
    const { peer, terminal, device, expectOtherUnharmed } = await setUp();
    await terminal.spawn("sh");
    device.isReading = false;
    const data = new Uint8Array(3 * 1024 * 1024);
    for (let sent = 0; !device.links[0].isClosed; sent += data.length) {
      expect(sent).toBeLessThan(MAX_UNSENT_BYTES + 3 * data.length);
      // A cancelled call frees the app's share, but its bytes are still waiting.
      const calling = new AbortController();
      const writing = peer.call("terminal.write", { id: "far", data }, calling).catch(() => {});
      await nextTurn();
      calling.abort();
      await writing;
    }
    await expectOtherUnharmed();
  });

  test("one that never greets is given up", async () => {
    const { terminal, clock, device } = await setUp({}, () => {});
    const failure = terminal.spawn("sh").catch((error) => error);
    await expect.poll(() => device.links).toHaveLength(1);
    await clock.advance(KEEPER_TIMEOUT_MS);
    expect((await failure).message).toContain("did not answer within 20 s");
    expect(device.links[0].isClosed).toBe(true);
  });

  test("a call that is never answered times out, unless it waits for the program", async () => {
    const hung = vi.fn(never);
    const methods = ["terminal.screen", "terminal.settled", "terminal.resize"];
    const { peer, terminal, clock } = await setUp(Object.fromEntries(methods.map((method) => [method, hung])));
    await terminal.spawn("sh");
    const ended = [];
    for (const [at, params] of [{}, {}, { cols: 9, rows: 9 }].entries())
      peer.call(methods[at], { id: "far", ...params }).catch(({ code }) => ended.push([methods[at], code]));
    await expect.poll(() => hung).toHaveBeenCalledTimes(3);
    await clock.advance(60_000);
    await expect.poll(() => ended).toEqual([["terminal.screen", "timeout"]]);
  });

  test("a logout does not wait for ever", async () => {
    const abandon = vi.fn(never);
    const { guest, clock } = await setUp({ "terminal.abandon": abandon });
    const disposed = guest.dispose();
    await expect.poll(() => abandon).toHaveBeenCalled();
    await clock.advance(KEEPER_TIMEOUT_MS);
    await disposed;
  });
});

test("a watch of the list follows a far shell's folder, and keeps it while the link is down", async () => {
  let [cwd, listed] = ["/one", []];
  const { terminal, cut } = await setUp({ "terminal.folders": () => [{ id: "far", cwd }] });
  terminal.onSessions((sessions) => (listed = sessions));
  await expect.poll(() => listed).toMatchObject([{ cwd: "/one" }]);
  cwd = "/two";
  await expect.poll(() => listed).toMatchObject([{ cwd: "/two" }]);
  cut();
  await expect.poll(() => listed).toMatchObject([{ cwd: "/two", elsewhere: true }]);
});

describe("while a far keeper cannot be reached", () => {
  test("input waits and keeps its order, or rejects with the cause if the link stays down", async () => {
    const written = [];
    const { terminal, device, clock, cut } = await setUp({ "terminal.write": ({ data }) => void written.push(data) });
    const handle = await terminal.spawn("sh");
    cut();
    await terminal.listSessions();
    const refused = handle.write("late").catch((error) => error);
    await clock.advance(SILENCE_TIMEOUT_MS);
    expect(await refused).toMatchObject({ code: "unavailable", reason: "unreachable" });
    const writes = ["a", "b", "c"].map((text) => handle.write(text));
    device.isDown = false;
    await Promise.all(writes);
    expect(written).toEqual(["a", "b", "c"]);
  });

  test("a history is not passed off as empty", async () => {
    const { terminal, clock, cut } = await setUp();
    await terminal.spawn("sh");
    cut();
    expect(await terminal.attachSession("far", { tailBytes: 0 })).toMatchObject({ elsewhere: true });
    const outcomes = [];
    for (const reading of [terminal.attachSession("far"), terminal.exportSession("far")])
      reading.catch(({ reason }) => reason).then((outcome) => outcomes.push(outcome));
    await expect.poll(() => clock.advance(SILENCE_TIMEOUT_MS).then(() => outcomes)).toHaveLength(2);
    expect(outcomes).toEqual(["unreachable", "unreachable"]);
  });

  test("a watch of the list still follows the host's own sessions", async () => {
    const { connect, cut } = await setUp();
    const { terminal } = connect(["terminal"]);
    const { id } = await terminal.spawn("cat");
    let listed = [];
    terminal.onSessions((sessions) => (listed = sessions));
    await expect.poll(() => listed).toHaveLength(2);
    cut();
    await terminal.killSession(id);
    await expect.poll(() => listed).toMatchObject([{ id: "far", elsewhere: true }]);
  });

  test("a logout is delivered when the link is back", async () => {
    const abandon = vi.fn();
    const { guest, terminal, device, cut } = await setUp({ "terminal.abandon": abandon });
    await terminal.spawn("sh");
    cut();
    await guest.dispose();
    expect(abandon).not.toHaveBeenCalled();
    device.isDown = false;
    await expect.poll(() => abandon).toHaveBeenCalled();
  });
});

test("a far keeper that does not know terminal.watch refuses a watcher at once", async () => {
  const grants = [];
  const { connect } = await setUp({}, (transport) =>
    serveGuestLines(transport, (_, { capabilities }) => {
      grants.push(...capabilities);
      throw new RpcError("invalid", "grant.capabilities.0 must be one of those of an earlier release");
    }),
  );
  const { peer } = connect(["terminal.watch"]);
  await expect(peer.call("terminal.list", {})).rejects.toThrow("does not know terminal.watch");
  await expect(peer.call("terminal.view", { id: "far", stream: "s" })).rejects.toMatchObject({ code: "denied" });
  expect(new Set(grants)).toEqual(new Set(["terminal.watch"]));
});
