import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { STALL_TIMEOUT_MS } from "@pstdio/contract";
import { createMockProvider } from "@pstdio/host-mock";
import { localTerminal } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { appGrant, exitOf, mockSpawn, mockTerminal } from "../../../../../test/support/driving.ts";
import { systemProgram } from "../../../../../test/support/system.ts";

const clientOf = (mock, changes) => createTerminalClient(mock.connect({ ...appGrant, ...changes }).peer).terminal;
const textIn = ({ output }) => Buffer.from(output, "base64").toString();
const background = { capabilities: ["terminal", "background"] };
const numbered = (count) => Array.from({ length: count }, (_, n) => `${n}\r\n`).join("");

function recorder(write = () => {}) {
  const log = [];
  const note =
    (kind) =>
    (...args) =>
      void log.push([kind, ...args]);
  const viewer = {
    reset: note("reset"),
    resize: note("resize"),
    exit: note("exit"),
    error: ({ message }) => note("error")(message),
  };
  return { log, viewer: { ...viewer, write: (text) => note("write")(text) ?? write() } };
}

describe("history", () => {
  test("a session outlives its window, and a later one lists and reattaches it", async () => {
    const { mock, guest, terminal } = mockTerminal({ clock: "manual" });
    const first = await terminal.spawn("prog", { args: ["a b"], cwd: "/p" });
    await mock.advance(1000);
    const second = await terminal.spawn("prog");
    await mock.channels[0].emit("old");
    await second.kill();
    await guest.dispose();

    const later = clientOf(mock);
    const listed = await later.listSessions();
    const { createdAt } = listed[1];
    expect(listed).toEqual([
      {
        id: second.id,
        command: "prog",
        cwd: null,
        appId: "app",
        createdAt: createdAt + 1000,
        lastActiveAt: createdAt + 1000,
        live: false,
        killed: true,
        exit: { code: null, signal: "SIGHUP" },
      },
      {
        id: first.id,
        command: "prog 'a b'",
        cwd: "/p",
        appId: "app",
        createdAt,
        lastActiveAt: createdAt + 1000,
        live: true,
      },
    ]);
    expect(await later.reattachSession(second.id)).toBe(null);
    const seen = [];
    {
      await using handle = await later.reattachSession(first.id);
      handle.onData((...args) => void seen.push(args));
      await handle.write("x");
      await mock.channels[0].emit("new");
      await expect.poll(() => seen).toEqual([["new", 6]]);
    }
    expect(mock.channels[0]).toMatchObject({ input: "x", closed: false });
  });

  test("attach gives every byte, across many messages, or only the tail", async () => {
    const { terminal, handle, channel } = await mockSpawn();
    const bytes = Buffer.alloc(5_000_001, Buffer.from([0xff, 0x41, 0x0d, 0x00, 0xe2, 0x80, 0x94]));
    await channel.emit(bytes);
    await handle.kill();
    const whole = await terminal.attachSession(handle.id);
    expect(Buffer.from(atob(whole.output), "latin1").equals(bytes)).toBe(true);
    expect(whole).not.toHaveProperty("truncated");
    expect((await terminal.attachSession(handle.id, { tailBytes: 4 })).output).toBe(
      bytes.subarray(-4).toString("base64"),
    );
    await expect(terminal.attachSession(handle.id, { tailBytes: -1 })).rejects.toMatchObject({ code: "invalid" });
  });

  test("the oldest history goes first, per session and per app", async () => {
    const { mock, terminal } = mockTerminal({ limits: { historyBytes: 10, appHistoryBytes: 25 } });
    const ids = [];
    for (const _ of [1, 2, 3]) {
      const handle = await terminal.spawn("prog");
      await mock.channels.at(-1).emit("0123456789abcdef");
      await handle.kill();
      ids.unshift(handle.id);
    }
    const attached = await terminal.attachSession(ids[0]);
    expect([textIn(attached), attached.truncated]).toEqual(["6789abcdef", true]);
    expect((await terminal.listSessions()).map(({ id }) => id)).toEqual(ids.slice(0, 2));
  });

  test("killSession kills and deletes, and can be repeated; a failed start leaves nothing", async () => {
    const { mock, terminal, handle, channel } = await mockSpawn();
    await Promise.all([terminal.killSession(handle.id), terminal.killSession(handle.id)]);
    await terminal.killSession(handle.id);
    mock.failNext("open");
    await terminal.spawn("prog").catch(() => {});
    expect([channel.closed, await terminal.listSessions(), await terminal.attachSession(handle.id)]).toEqual([
      true,
      [],
      null,
    ]);
  });

  test("another app's id is answered like an unknown one, except to an operator", async () => {
    const { mock, handle, channel } = await mockSpawn();
    const other = clientOf(mock, { appId: "other" });
    for (const id of [handle.id, "nobody", "../../etc"]) {
      const answers = ["attachSession", "reattachSession", "exportSession", "killSession"].map((name) =>
        other[name](id),
      );
      expect(await Promise.all(answers)).toEqual([null, null, null, undefined]);
      const { log, viewer } = recorder();
      other.viewSession(id, viewer);
      await expect.poll(() => log).toEqual([["error", "This app has no such session"]]);
    }
    expect([await other.listSessions(), channel.closed]).toEqual([[], false]);
    await expect(clientOf(mock, { capabilities: [] }).listSessions()).rejects.toMatchObject({ code: "denied" });

    const operator = clientOf(mock, { appId: "user", capabilities: ["operator"] });
    expect(await operator.listSessions()).toMatchObject([{ id: handle.id, appId: "app", live: true }]);
    await (await operator.reattachSession(handle.id)).write("typed");
    expect(channel.input).toBe("typed");
  });

  test("a list longer than a message arrives whole", async () => {
    const { terminal } = mockTerminal();
    for (let n = 0; n < 45; n++) await (await terminal.spawn("prog", { cwd: "/".repeat(100_000) })).kill();
    expect(await terminal.listSessions()).toHaveLength(45);
  });

  async function recording() {
    const { mock, terminal, handle, channel } = await mockSpawn({ cols: 40, rows: 10 }, { clock: "manual" });
    await channel.emit("one ");
    await mock.advance(1500);
    await handle.resize(50, 20);
    await channel.emit("twö\r\n");
    return terminal.exportSession(handle.id);
  }

  test.for([
    ["terminal.list", {}],
    ["terminal.changes", { watch: "w" }],
  ])("a guest that leaves between two pages of %s leaves no timer running", async ([method, params]) => {
    const { guest, terminal } = mockTerminal();
    for (let n = 0; n < 10; n++) await (await terminal.spawn("prog", { cwd: "/".repeat(100_000) })).kill();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    expect([(await guest.peer.call(method, params)).more, vi.getTimerCount()]).toEqual([true, 1]);
    await guest.dispose();
    expect(vi.getTimerCount()).toBe(0);
  });

  test("an export is an asciicast with its times and resizes", async () => {
    expect((await recording()).trimEnd().split("\n").map(JSON.parse)).toEqual([
      { version: 2, width: 40, height: 10, timestamp: expect.any(Number), title: "prog" },
      [0, "o", "one "],
      [1.5, "m", expect.stringMatching(/: resize 50x20$/)],
      [1.5, "r", "50x20"],
      [1.5, "o", "twö\r\n"],
    ]);
  });

  test.skipIf(!systemProgram("asciinema"))("asciinema plays an export", async () => {
    const folder = mkdtempSync(join(tmpdir(), "cast-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(`${folder}/a.cast`, await recording());
    await using terminal = localTerminal();
    const player = await terminal.spawn("asciinema", {
      args: ["play", "-s", "100", `${folder}/a.cast`],
      env: { HOME: folder, LC_ALL: "C.UTF-8" },
    });
    expect([await exitOf(player), await player.getOutput()]).toEqual([0, expect.stringMatching(/one .*twö/)]);
  });
});

describe("a restart of the host", () => {
  test("ends ordinary sessions, which stay listed and can be viewed", async () => {
    const { mock, handle, channel } = await mockSpawn();
    await channel.emit("kept\x1b[6n");
    await mock.restart();
    const later = clientOf(mock);
    expect([channel.closed, await later.listSessions()]).toMatchObject([true, [{ id: handle.id, live: false }]]);
    const { log, viewer } = recorder();
    later.viewSession(handle.id, viewer);
    await expect
      .poll(() => log)
      .toEqual([
        ["reset", { cols: 80, rows: 24, isAlone: true, isLive: false }],
        ["write", expect.stringContaining("kept")],
        ["exit", null, "SIGHUP"],
      ]);
  });

  test("leaves background sessions running, and a reconnecting handle misses nothing", async () => {
    const { mock } = mockTerminal();
    using client = createTerminalClient(() => mock.connect({ ...appGrant, ...background }).peer);
    const handle = await client.terminal.spawn("prog");
    const [channel] = mock.channels;
    let text = "";
    handle.onData((chunk) => void (text += chunk));
    await channel.emit("a");
    await mock.restart();
    await channel.emit("b");
    expect(await clientOf(mock).listSessions()).toMatchObject([{ id: handle.id, live: true }]);
    await Promise.all([handle.write("1"), handle.write("2"), handle.key("enter")]);
    await mock.restart();
    await channel.emit("c");
    channel.exit(5);
    expect([await exitOf(handle), text, channel.input]).toEqual([5, "abc", "12\r"]);
    await client.terminal.killSession(handle.id);
    expect(await client.terminal.listSessions()).toEqual([]);
  });

  test("background needs the host's own device", async () => {
    const { mock } = mockTerminal();
    const guest = mock.connect({ ...appGrant, ...background });
    guest.bind(createMockProvider());
    await expect(createTerminalClient(guest.peer).terminal.spawn("prog")).rejects.toThrow(
      /needs a stateDir and the local PTY/,
    );
  });
});

describe("a subscriber that has stopped", () => {
  async function stalled(subscribe, limits) {
    const { mock, handle, channel } = await mockSpawn({}, { clock: "manual", limits });
    let [resume, quick, isDone] = [undefined, "", false];
    const stopped = new Promise((resolve) => (resume = resolve));
    subscribe(handle, stopped);
    handle.onData((chunk) => void (quick += chunk));
    await handle.getCursor();
    const output = numbered(200_000);
    void channel.emit(output).then(() => (isDone = true));
    await expect.poll(() => quick.length).toBeGreaterThan(256 * 1024);
    await mock.advance(STALL_TIMEOUT_MS - 1);
    expect(isDone).toBe(false);
    await mock.advance(1);
    await expect.poll(() => quick.length).toBe(output.length);
    channel.exit(0);
    resume();
    await exitOf(handle);
    return output;
  }

  test("holds the program only for a few seconds, and is then caught up from history", async () => {
    let text = "";
    const output = await stalled((handle, stopped) => handle.onData((chunk) => (text += chunk) && stopped));
    expect(text === output).toBe(true);
  });

  test("is told of what history no longer holds", async () => {
    let [text, gaps] = ["", []];
    const subscribe = (handle, stopped) => {
      handle.onGap((gap) => gaps.push(gap));
      handle.onData((chunk) => (text += chunk) && stopped);
    };
    const output = await stalled(subscribe, { historyBytes: 200_000 });
    expect(gaps).toEqual([{ from: expect.any(Number), to: output.length - 200_000 }]);
    expect(text === output.slice(0, gaps[0].from) + output.slice(gaps[0].to)).toBe(true);
  });

  test("is redrawn from the screen, if it is a view", async () => {
    let log;
    await stalled((handle, stopped) => {
      const made = recorder(() => stopped);
      log = made.log;
      handle.view(made.viewer);
    });
    await expect.poll(() => log.at(-1)).toEqual(["exit", 0, null]);
    const redrawn = log.slice(log.findLastIndex(([kind]) => kind === "reset"));
    expect(log.filter(([kind]) => kind === "reset")).toHaveLength(2);
    expect(redrawn.map(([, text]) => text).join("")).toContain("199999");
  });
});

test("views hear each resize in its place in the output, and the latest wins", async () => {
  const { terminal, handle, channel } = await mockSpawn();
  const [first, second] = [recorder(), recorder()];
  handle.view(first.viewer);
  using view = terminal.viewSession(handle.id, second.viewer);
  await expect.poll(() => second.log.length).toBeGreaterThan(0);
  await channel.emit("a");
  await view.resize(100, 30);
  await channel.emit("b");
  await expect
    .poll(() => first.log.slice(-3))
    .toEqual([
      ["write", "a"],
      ["resize", 100, 30],
      ["write", "b"],
    ]);
  expect([first.log[0][1].isAlone, second.log[0][1].isAlone]).toEqual([true, false]);
});

test("a Ctrl-C typed in a view overtakes input that is stuck, and no other", async () => {
  const { mock, handle, channel } = await mockSpawn();
  using view = handle.view(recorder().viewer);
  await Promise.all([view.write("a"), view.write("\x03")]);
  const hold = mock.holdNext("write");
  const stuck = view.write("b").catch((error) => error.code);
  await hold.reached;
  const later = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 1000);
  const interrupted = view.write("\x03");
  later.mockRestore();
  expect(await stuck).toBe("aborted");
  hold.fail();
  await interrupted;
  expect(channel.input).toBe("a\x03\x03");
});
