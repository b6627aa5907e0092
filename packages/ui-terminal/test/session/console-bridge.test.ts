// @vitest-environment happy-dom
import { createConsoleClient } from "@pstdio/console-client";
import { MAX_CONSOLE_COLS, MAX_CONSOLE_ROWS, MAX_QUEUED_INPUT_BYTES } from "@pstdio/contract";
import { createMockHost } from "@pstdio/host-mock";
import { consoleBridge, createTerminalView } from "@pstdio/ui/dom";
import { Terminal } from "@pstdio/ui/terminal";
import { createElement, StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { expect, onTestFinished, test, vi } from "vitest";
import { screenText } from "../support/mock.ts";

async function connect(device) {
  const mock = createMockHost({ device });
  const guest = mock.connect({ appId: "a", capabilities: ["system.console"] });
  const client = createConsoleClient(guest.peer);
  const { binding } = await client.environment.get();
  // Answered after everything that was sent before it.
  const roundTrip = () => client.environment.get();
  return { mock, guest, roundTrip, bridge: consoleBridge(client, binding) };
}

function show(options) {
  const element = document.body.appendChild(document.createElement("div"));
  const heard = [];
  const view = createTerminalView(element, {
    onError: ({ message }) => heard.push(message),
    onSessionExit: (exit) => heard.push(exit),
    ...options,
  });
  onTestFinished(() => view.dispose());
  const reaches = (status) => expect.poll(() => element.firstElementChild.dataset.status).toBe(status);
  return { view, heard, reaches };
}

async function showOpen(device, request) {
  const connected = await connect(device);
  const shown = show({ bridge: connected.bridge, request });
  await shown.reaches("open");
  return { ...connected, ...shown, channel: connected.mock.channels[0] };
}

const EXIT = { code: null, signal: null };

test("shows the output, then an end as an exit, and releases the device", async () => {
  const { mock, view, channel, heard, reaches } = await showOpen();
  channel.emit("last words");
  channel.exit();
  await reaches("exited");
  expect([screenText(view.xterm), heard, mock.stillOpen()]).toEqual(["last words", [EXIT], []]);
});

test("shows the output, then a failure as an error and an exit", async () => {
  const { mock, view, channel, heard } = await showOpen();
  channel.emit("last words");
  channel.fail(new Error("unplugged"));
  await expect.poll(() => heard.slice(-2)).toEqual([expect.stringContaining("unplugged"), EXIT]);
  expect([screenText(view.xterm), mock.stillOpen()]).toEqual(["last words", []]);
});

test("gives a failed write's cause for the loss of the console", async () => {
  const { mock, view, heard } = await showOpen();
  mock.failNext("write", new Error("cable cut"));
  view.xterm.input("a");
  await expect.poll(() => heard).toEqual([expect.stringContaining("cable cut"), EXIT]);
});

test("reports a lost binding, and refuses to open on it again", async () => {
  const { guest, bridge, heard } = await showOpen();
  guest.disconnect();
  await expect.poll(() => heard).toEqual([expect.any(String), EXIT]);
  await expect(bridge.openSession({ cols: 80, rows: 24 })).rejects.toMatchObject({ code: "closed" });
});

test("acknowledges a chunk only when xterm has parsed it", async () => {
  const { view, channel, roundTrip } = await showOpen();
  const parsing = [];
  vi.spyOn(view.xterm, "write").mockImplementation((_text, parsed) => parsing.push(parsed));
  const acknowledged = vi.fn();
  channel.emit("a").then(acknowledged);
  await expect.poll(() => parsing.length).toBe(1);
  await roundTrip();
  expect(acknowledged).not.toHaveBeenCalled();
  parsing[0]();
  await expect.poll(() => acknowledged).toHaveBeenCalled();
});

test("joins the keys typed during a write, in order", async () => {
  const { mock, view, channel, heard } = await showOpen();
  const held = mock.holdNext("write");
  for (const key of "hello") view.xterm.input(key);
  await held.reached;
  held.release();
  await expect.poll(() => channel.input).toBe("hello");
  expect([channel.writes.length, heard]).toEqual([2, []]);
});

test("refuses input past the limit, and keeps what was waiting", async () => {
  const { mock, bridge } = await connect();
  const session = await bridge.openSession({ cols: 80, rows: 24 });
  const held = mock.holdNext("write");
  for (const data of ["a", "b", new Uint8Array(MAX_QUEUED_INPUT_BYTES), "c"]) session.write(data);
  expect((await new Promise((resolve) => session.onError(resolve))).message).toContain(`${MAX_QUEUED_INPUT_BYTES}`);
  held.release();
  await expect.poll(() => mock.channels[0].input).toBe("abc");
});

test("sends only the latest of the sizes that waited, even after a failed resize", async () => {
  const { mock, view, channel, heard } = await showOpen();
  const held = mock.holdNext("resize");
  for (const cols of [90, 91, 92]) view.xterm.resize(cols, 30);
  await held.reached;
  held.fail(new Error("no room"));
  await expect.poll(() => channel.sizes).toEqual([{ cols: 92, rows: 30 }]);
  expect([heard, channel.closed]).toEqual([[expect.stringContaining("no room")], false]);
});

test("clamps sizes to a console's limits", async () => {
  const { view, channel } = await showOpen({}, { cols: 900, rows: 1 });
  expect(channel.request).toMatchObject({ cols: MAX_CONSOLE_COLS, rows: 2 });
  view.xterm.resize(2, 400);
  await expect.poll(() => channel.sizes).toEqual([{ cols: 2, rows: MAX_CONSOLE_ROWS }]);
});

test("resizes over a fixed-size device with no error", async () => {
  const { view, channel, heard, roundTrip } = await showOpen({ fixedSize: true });
  view.xterm.resize(100, 30);
  view.xterm.input("a");
  await expect.poll(() => channel.input).toBe("a");
  await roundTrip();
  expect([heard, channel.sizes]).toEqual([[], []]);
});

test("closes the console on kill, with one exit and no error", async () => {
  const { mock, bridge } = await connect();
  const session = await bridge.openSession({ cols: 80, rows: 24 });
  const heard = vi.fn();
  session.onError(heard);
  session.onExit(heard);
  await Promise.all([session.kill(), session.kill()]);
  expect([heard.mock.calls, mock.channels[0].closeCalls]).toEqual([[[EXIT]], 1]);
});

test("opens a replacement only once the device is released", async () => {
  const { mock, view, bridge, roundTrip } = await showOpen();
  const held = mock.holdNext("close");
  view.dispose();
  const next = show({ bridge });
  await held.reached;
  await roundTrip();
  expect(mock.channels).toHaveLength(1);
  held.release();
  await next.reaches("open");
});

test("refuses a command instead of ignoring it", async () => {
  const { mock, bridge } = await connect();
  const { heard } = show({ bridge, request: { command: ["ls"] } });
  await expect.poll(() => heard).toEqual([expect.stringContaining("no command")]);
  expect(mock.channels).toEqual([]);
});

test("Terminal opens one console under StrictMode, and unmounting closes it", async () => {
  const { mock, bridge } = await connect();
  const root = createRoot(document.body.appendChild(document.createElement("div")));
  await new Promise((onSessionOpen) =>
    root.render(createElement(StrictMode, null, createElement(Terminal, { bridge, onSessionOpen }))),
  );
  root.unmount();
  await expect.poll(() => mock.channels.map(({ closed }) => closed)).toEqual([true]);
});
