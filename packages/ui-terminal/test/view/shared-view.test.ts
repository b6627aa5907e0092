// @vitest-environment happy-dom
import { MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { createPeer, memoryPair } from "@pstdio/rpc";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { createTerminalView, installGlobal, mount } from "@pstdio/ui/dom";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exitOf, mockSpawn, mockTerminal } from "../../../../test/support/driving.ts";
import { mockBridge, screenText } from "../support/mock.ts";

function inBox(create) {
  const element = document.body.appendChild(document.createElement("div"));
  const view = create(element);
  onTestFinished(() => view.dispose());
  return {
    view,
    element,
    shows: (text) => expect.poll(() => screenText(view.xterm)).toBe(text),
    reaches: (status) => expect.poll(() => element.firstElementChild.dataset.status).toBe(status),
    notice: () => element.querySelector("[role=status]").textContent,
  };
}

const show = (session, options) => inBox((element) => createTerminalView(element, { session, ...options }));

/** A view whose stream the test plays by hand, in one task, so that xterm has parsed none of it. */
function showPlayed() {
  const played = { sent: [] };
  const view = (viewer) => {
    played.viewer = viewer;
    return { write: async (data) => played.sent.push(data), resize: async () => {}, dispose() {} };
  };
  const reset = (cols = 20) => played.viewer.reset({ cols, rows: 5, isAlone: false, isLive: true });
  return Object.assign(played, show({ id: "a", view }), { reset });
}

test("a watcher's view is read-only by itself, and reports no error", async () => {
  const { mock, handle, channel } = await mockSpawn();
  const { terminal } = createTerminalClient(mock.connect({ appId: "app", capabilities: ["terminal.watch"] }).peer);
  const onError = vi.fn();
  const { view, shows, reaches, notice } = show(await terminal.reattachSession(handle.id), { onError });
  view.xterm.input("early");
  await reaches("open");
  view.xterm.input("late");
  await channel.emit("hello");
  await shows("hello");
  expect([view.xterm.options.disableStdin, channel.input, notice(), onError.mock.calls]).toEqual([true, "", "", []]);
});

describe("the stream", () => {
  test.each(["", "\x1b", "\x1b[3", "\x1b]0;tit", "\x1bP$q", "\x1b_app", "\ud83d"])(
    "a reset leaves nothing of the screen before it, which ended in %j",
    async (tail) => {
      const { viewer, reset, view } = showPlayed();
      reset();
      viewer.write(`${"old\r\n".repeat(9)}\x1b[?1049h\x1b[?2004h\x1b[?25l\x1b[31m${tail}`);
      reset(30);
      await viewer.write("1mnew");
      const { buffer, modes, cols, _core } = view.xterm;
      expect([screenText(view.xterm), buffer.active.type, cols]).toEqual(["1mnew", "normal", 30]);
      expect(buffer.active.getLine(0).getCell(0).isAttributeDefault()).toBe(true);
      expect([modes.bracketedPasteMode, _core.coreService.isCursorHidden]).toEqual([false, false]);
    },
  );

  test("a new size applies between the text before it and the text after", async () => {
    const { viewer, reset, view } = showPlayed();
    reset(4);
    viewer.write("\x1b[99Ga\r\n");
    viewer.resize(8, 5);
    await viewer.write("\x1b[99Gb");
    expect(screenText(view.xterm)).toBe("   a\n       b");
  });

  test("no query is answered, and turning on focus reports sends none", async () => {
    const { viewer, reset, view, sent } = showPlayed();
    reset();
    await viewer.write("\x1b[c\x1b[>c\x1b[5n\x1b[6n\x1b[?6n\x1b[4$p\x1b[?1$p\x1bP$qm\x1b\\\x1b[>q\x1b[18t");
    for (const query of ["4;1;?", "10;?;?", "11;?", "12;?"]) await viewer.write(`\x1b]${query}\x07`);
    await viewer.write("\x1b[?2004;1004h");
    view.xterm.blur();
    view.xterm.input("x");
    expect(sent).toEqual(["\x1b[O", "x"]);
  });
});

describe("on a host", () => {
  test("views share a screen and a size, and only those that are not read-only type", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit("early ");
    const views = [show(handle, { readOnly: true }), show(handle)];
    for (const { reaches } of views) await reaches("open");
    await handle.resize(40, 10);
    await channel.emit("late");
    for (const { shows, view } of views) {
      await shows("early late");
      expect([view.xterm.cols, view.xterm.rows]).toEqual([40, 10]);
    }
    for (const [index, { view }] of views.entries()) view.xterm.input(`from ${index}`);
    await expect.poll(() => channel.input).toBe("from 1");
    expect(channel.sizes).toEqual([{ cols: 40, rows: 10 }]);
  });

  test("an ended session shows its last screen and how it ended", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit("last words");
    channel.exit(3);
    await exitOf(handle);
    const onSessionExit = vi.fn();
    const { reaches, notice, view } = show(handle, { onSessionExit });
    await reaches("exited");
    expect([screenText(view.xterm), notice()]).toEqual(["last words", "The program exited with code 3."]);
    expect(onSessionExit.mock.calls).toEqual([[{ code: 3, signal: null }]]);
  });

  test("refused input is shown until the next key", async () => {
    const { handle, channel } = await mockSpawn();
    const onError = vi.fn();
    const { reaches, view, notice } = show(handle, { onError });
    await reaches("open");
    view.xterm.input("x".repeat(MAX_QUEUED_INPUT_BYTES * 2));
    await reaches("error");
    expect(notice()).toContain(onError.mock.calls[0][0].message);
    view.xterm.input("y");
    await reaches("open");
    await expect.poll(() => channel.input).toBe("y");
  });

  test("mount leaves the focus alone, and disposing leaves the session running", async () => {
    const { terminal, handle, channel } = await mockSpawn();
    const { reaches, view, element } = inBox((element) => mount(terminal, element, handle.id));
    await reaches("open");
    expect(element.contains(document.activeElement)).toBe(false);
    view.dispose();
    await handle.write("still here");
    expect([element.innerHTML, channel.input, channel.signals]).toEqual(["", "still here", []]);
  });

  test("mount says that an id is unknown", async () => {
    const { reaches, notice } = inBox((element) => mount(mockTerminal().terminal, element, "unknown"));
    await reaches("error");
    expect(notice()).toBe("This app has no such session.");
  });

  test("a wrong argument is named, and nothing is drawn", async () => {
    const { terminal, handle } = await mockSpawn();
    const element = document.createElement("div");
    expect(() => mount({}, element, handle.id)).toThrow("terminal must");
    expect(() => mount(terminal, null, handle.id)).toThrow("element must");
    expect(() => mount(terminal, element, handle)).toThrow("sessionId must");
    expect(() => createTerminalView(element, { session: handle.id })).toThrow("session must");
    expect(() => createTerminalView(element, { session: handle, bridge: mockBridge().bridge })).toThrow("not both");
    expect(element.innerHTML).toBe("");
  });
});

test("installGlobal needs no answer from a host, and keeps the object's other members", () => {
  const peer = createPeer(memoryPair()[0]);
  onTestFinished(() => peer.close());
  const existing = { files: 1 };
  Object.assign(window, { app: existing, taken: "text" });
  expect(installGlobal(peer, "app")).toBe(existing);
  expect(Object.keys(window.app)).toEqual(["files", "terminal", "approvals"]);
  expect(installGlobal(peer).terminal.mount).toBe(window.chatoss.terminal.mount);
  expect(() => installGlobal(peer, "taken")).toThrow("window.taken is already a string");
});
