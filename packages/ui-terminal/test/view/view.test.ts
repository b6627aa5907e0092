// @vitest-environment happy-dom
import { MAX_COLS, MAX_QUEUED_INPUTS, MAX_ROWS } from "@pstdio/contract";
import { createHost } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { createTerminalView } from "@pstdio/ui/dom";
import { createScriptedTerminalBridge } from "@pstdio/ui/terminal";
import { expect, onTestFinished, test, vi } from "vitest";
import { heldBridge, mockBridge, screenText } from "../support/mock.ts";

function show(options) {
  const element = document.body.appendChild(document.createElement("div"));
  const view = createTerminalView(element, options);
  onTestFinished(() => view.dispose());
  const status = () => element.firstElementChild.dataset.status;
  const reaches = (wanted) => expect.poll(status).toBe(wanted);
  return { view, element, status, reaches, notice: () => element.querySelector("[role=status]").textContent };
}

async function showOpen(options = {}) {
  const { mock, peer, bridge } = mockBridge();
  const shown = show({ bridge, ...options });
  await shown.reaches("open");
  await expect.poll(() => mock.channels.length).toBe(1);
  return { ...shown, peer, channel: mock.channels[0] };
}

test("joins characters that are cut at any offset", async () => {
  const bytes = new TextEncoder().encode("—┌─😀─┐\r\n");
  const cuts = Array.from({ length: bytes.length - 1 }, (_, index) => index + 1);
  const initial = cuts.flatMap((cut) => [{ data: bytes.slice(0, cut) }, { data: bytes.slice(cut) }]);
  const { view, reaches } = show({
    bridge: createScriptedTerminalBridge({ initial: [...initial, { exit: { code: 0 } }] }),
  });
  await reaches("exited");
  expect(screenText(view.xterm).split("\n")).toEqual(cuts.map(() => "—┌─😀─┐"));
});

test.for([
  [false, "\x1b[1;1R\x1b[?0ukey"],
  [true, "key"],
])(
  "on a device whose answersQueries is %s, the program gets one reply to each query",
  async ([answersQueries, input]) => {
    const device = createMockProvider();
    const open = async (...args) => ({ ...(await device.open(...args)), answersQueries });
    const host = createHost({ provider: { ...device, open } });
    onTestFinished(() => host.dispose());
    const { peer } = host.connect({ appId: "app", capabilities: ["terminal.session"] });
    const { view, reaches } = show({ bridge: createTerminalSessionBridge(createGuestHost(peer)) });
    await reaches("open");
    await device.channels[0].emit("\x1b[6n\x1b[?uasked");
    await expect.poll(() => screenText(view.xterm)).toBe("asked");
    view.xterm.input("key");
    await expect.poll(() => device.channels[0].input).toBe(input);
  },
);

test("gives an emoji two cells", async () => {
  const { view, channel } = await showOpen();
  await channel.emit("😀");
  await expect.poll(() => view.xterm.buffer.active.cursorX).toBe(2);
});

test("acknowledges a chunk only once it is on the screen, or the view has gone", async () => {
  let deliver;
  const listen = () => () => {};
  const onData = (handler) => {
    deliver = (text) => handler(new TextEncoder().encode(text));
    return () => {};
  };
  const session = { id: "s", onData, onTitle: listen, onExit: listen, onError: listen, kill: async () => {} };
  const { view, reaches } = show({ bridge: { openSession: async () => session } });
  await reaches("open");
  await deliver("parsed");
  expect(screenText(view.xterm)).toBe("parsed");
  const pending = deliver("more");
  view.dispose();
  await expect(pending).resolves.toBeUndefined();
});

test("keeps keys and a resize from while the session opens", async () => {
  const { mock, bridge } = mockBridge();
  const held = heldBridge(bridge);
  const { view, status } = show({ bridge: held.bridge });
  view.xterm.input("a");
  view.xterm.resize(100, 30);
  await expect.poll(() => mock.channels.length).toBe(1);
  view.xterm.input("b");
  expect(status()).toBe("opening");
  held.proceed();
  await expect.poll(() => mock.channels[0].input).toBe("ab");
  expect(mock.channels[0].sizes.at(-1)).toEqual({ cols: 100, rows: 30 });
});

test("says so when too much is typed before the session opens", () => {
  const { view, notice } = show({ bridge: { openSession: () => new Promise(() => {}) } });
  for (let count = 0; count < MAX_QUEUED_INPUTS; count++) view.xterm.input("x", false);
  expect(notice()).toBe("");
  view.xterm.input("x");
  expect(notice()).toMatch(/Input was refused/);
});

test("keeps a requested size within the limits", async () => {
  const { channel } = await showOpen({ request: { cols: 5000, rows: 5000 } });
  expect(channel.request).toMatchObject({ cols: MAX_COLS, rows: MAX_ROWS });
});

test.each([
  [{ code: 3, signal: null }, "The program exited with code 3."],
  [{ code: null, signal: "SIGKILL" }, "The program was ended by SIGKILL."],
])("announces the exit %o after the last output", async (exit, words) => {
  const seen = [];
  const bridge = createScriptedTerminalBridge({ initial: [{ data: "last" }, { exit }] });
  const { view, notice } = show({ bridge, onSessionExit: (given) => seen.push([given, screenText(view.xterm)]) });
  await expect.poll(() => seen).toEqual([[exit, "last"]]);
  expect(notice()).toBe(words);
});

test("announces a refusal to open", async () => {
  const onError = vi.fn();
  const { reaches, notice } = show({ bridge: mockBridge([]).bridge, onError });
  await reaches("error");
  const message = "Webview did not declare host capability: terminal.session";
  expect(notice()).toBe(`The terminal could not start: ${message}.`);
  expect(onError.mock.calls).toEqual([[{ message }]]);
});

test("announces a lost connection", async () => {
  const { peer, notice, status } = await showOpen();
  peer.close();
  await expect.poll(notice).toMatch(/^The session was lost: ./);
  expect(status()).toBe("error");
});

test("shows an error as text, until the next key", async () => {
  const bridge = createScriptedTerminalBridge({ initial: [{ error: "<b>no</b>" }] });
  const { view, reaches, notice, status } = show({ bridge });
  await reaches("error");
  expect(notice()).toBe("<b>no</b>.");
  view.xterm.textarea.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", keyCode: 13 }));
  expect([status(), notice()]).toEqual(["open", ""]);
});

test("reports the program's name and the titles that it sets", async () => {
  const titles = [];
  const { channel } = await showOpen({ request: { command: ["vim"] }, onTitleChange: (title) => titles.push(title) });
  await channel.emit("\x1b]0;notes\x07");
  await expect.poll(() => titles).toEqual(["vim", "notes"]);
});

test("sends no keys while read-only", async () => {
  const { view, channel } = await showOpen({ readOnly: true });
  view.xterm.input("no");
  view.update({ readOnly: false });
  view.xterm.input("yes");
  await expect.poll(() => channel.input).toBe("yes");
});

test("leaves no element or stylesheet behind", async () => {
  const { view, element } = await showOpen();
  expect(document.adoptedStyleSheets).not.toEqual([]);
  view.dispose();
  expect([element.innerHTML, document.adoptedStyleSheets]).toEqual(["", []]);
});

test("names a bad option and adds nothing to the page", () => {
  const element = document.createElement("div");
  expect(() => createTerminalView(null, { bridge: null })).toThrow(/element must be/);
  expect(() => createTerminalView(element, {})).toThrow(/bridge must be/);
  expect(() => createTerminalView(element, { bridge: null, theme: "blue" })).toThrow(/theme must be/);
  expect(element.innerHTML).toBe("");
});

test("a script answers input and resizes in order, and a kill cuts its wait short", async () => {
  const bridge = createScriptedTerminalBridge({
    initial: [{ delayMs: 5, data: "$ " }],
    onInput: (text) => [{ data: text }],
    onResize: (cols, rows) => [{ data: ` ${cols}x${rows}` }, { delayMs: 3_600_000, data: "never" }],
    onKill: (signal) => [{ data: ` ${signal}` }],
  });
  const session = await bridge.openSession({ cols: 80, rows: 24 });
  let text = "";
  const onExit = vi.fn();
  session.onData((chunk) => {
    text += new TextDecoder().decode(chunk);
  });
  session.onExit(onExit);
  session.write("ls");
  session.resize(90, 20);
  await expect.poll(() => text).toBe("$ ls 90x20");
  await session.kill();
  await expect.poll(() => onExit.mock.calls).toEqual([[{ code: null, signal: "SIGHUP" }]]);
  expect(text).toBe("$ ls 90x20 SIGHUP");
});
