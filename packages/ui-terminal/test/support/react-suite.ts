import { lightTerminalTheme, Terminal, useTerminalSession } from "@pstdio/ui/terminal";
import { createRef, createElement as h, StrictMode, version } from "react";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mockSpawn } from "../../../../test/support/driving.ts";
import { heldBridge, mockBridge, screenText } from "./mock.ts";

/** The components' promises, under whichever React the test file has chosen. */
export function reactSuite(major, { createRoot, flushSync, renderToString }) {
  function mount(Component, props) {
    const element = document.body.appendChild(document.createElement("div"));
    const root = createRoot(element);
    const render = (next) => flushSync(() => root.render(h(StrictMode, null, h(Component, next))));
    render(props);
    onTestFinished(() => root.unmount());
    const status = () => element.querySelector("[data-status]")?.dataset.status;
    return { element, render, unmount: () => root.unmount(), reaches: (wanted) => expect.poll(status).toBe(wanted) };
  }

  function Hooked({ onState, ...options }) {
    const state = useTerminalSession(options);
    onState?.(state);
    return h("div", { "data-status": state.status });
  }

  test(`runs under React ${major}`, () => expect(version.split(".")[0]).toBe(String(major)));

  test("Terminal shows a spawn session once it has one, and leaves it running", async () => {
    const { handle, channel } = await mockSpawn();
    await channel.emit("before");
    const [ref, onSessionOpen] = [createRef(), vi.fn()];
    const { reaches, render, unmount } = mount(Terminal, { session: null, ref });
    await reaches("idle");
    render({ session: handle, ref, onSessionOpen });
    await expect.poll(() => screenText(ref.current.xterm)).toBe("before");
    expect(onSessionOpen.mock.calls).toEqual([[handle.id]]);
    unmount();
    await handle.write("after");
    expect([channel.input, channel.signals]).toEqual(["after", []]);
  });

  describe.each([
    ["Terminal", Terminal],
    ["useTerminalSession", Hooked],
  ])("%s under StrictMode", (_name, Component) => {
    test("runs a command once, and kills it on unmount", async () => {
      const { mock, bridge } = mockBridge();
      const { reaches, unmount } = mount(Component, { bridge, request: { command: ["make"] } });
      await reaches("open");
      expect(mock.channels.map(({ closed }) => closed)).toEqual([false]);
      unmount();
      await expect.poll(() => mock.channels[0].signals).toContain("SIGHUP");
    });

    test("kills a session that is still opening", async () => {
      const { mock, bridge } = mockBridge();
      const held = heldBridge(bridge);
      const { unmount } = mount(Component, { bridge: held.bridge });
      await expect.poll(() => mock.channels.length).toBe(1);
      unmount();
      held.proceed();
      await expect.poll(() => mock.channels[0].closed).toBe(true);
    });

    test("leaves the session running when the latest killOnUnmount is false", async () => {
      const { mock, bridge } = mockBridge();
      const openSession = vi.spyOn(bridge, "openSession");
      const { reaches, render, unmount } = mount(Component, { bridge });
      await reaches("open");
      render({ bridge, killOnUnmount: false });
      unmount();
      (await openSession.mock.results[0].value).write("alive");
      await expect.poll(() => mock.channels[0].input).toBe("alive");
      expect(mock.channels[0].signals).toEqual([]);
    });

    test("restarts for another request, but not for an equal one", async () => {
      const { mock, bridge } = mockBridge();
      const { reaches, render } = mount(Component, { bridge, request: { command: ["a"], env: { A: "1", B: "2" } } });
      await reaches("open");
      render({ bridge, request: { env: { B: "2", A: "1" }, command: ["a"], cols: 99 } });
      await reaches("open");
      render({ bridge, request: { command: ["b"] } });
      const started = () => mock.channels.map(({ request, closed }) => [request.command[0], closed]);
      await expect.poll(started).toEqual([
        ["a", true],
        ["b", false],
      ]);
    });

    test("is idle until it has a bridge", async () => {
      const { reaches, render } = mount(Component, { bridge: null });
      await reaches("idle");
      render({ bridge: mockBridge([]).bridge });
      await reaches("error");
    });

    test("renders on a server without a warning", () => {
      const warn = vi.spyOn(console, "error");
      onTestFinished(() => warn.mockRestore());
      expect(renderToString(h(Component, { bridge: mockBridge().bridge }))).toMatch(/^<div/);
      expect(warn).not.toHaveBeenCalled();
    });
  });

  test("Terminal takes a new theme, font and callback without restarting", async () => {
    const { mock, bridge } = mockBridge();
    const [ref, onSessionOpen, stale, fresh] = [createRef(), vi.fn(), vi.fn(), vi.fn()];
    const { reaches, render } = mount(Terminal, { bridge, ref, onSessionOpen, onSessionExit: stale, fontSize: 20 });
    await reaches("open");
    await mock.channels[0].emit("kept");
    render({ bridge, ref, onSessionOpen, onSessionExit: fresh, theme: "light", fontFamily: "Courier" });
    mock.channels[0].exit(0);
    await expect.poll(() => fresh.mock.calls).toEqual([[{ code: 0, signal: null }]]);
    expect(ref.current.xterm.options).toMatchObject({ theme: lightTerminalTheme, fontFamily: "Courier", fontSize: 13 });
    expect(screenText(ref.current.xterm)).toBe("kept");
    expect(onSessionOpen.mock.calls).toEqual([[expect.any(String)]]);
    expect(stale).not.toHaveBeenCalled();
  });

  test("Terminal's ref focuses, finds and clears", async () => {
    const { mock, bridge } = mockBridge();
    const ref = createRef();
    await mount(Terminal, { bridge, ref, autoFocus: false }).reaches("open");
    const { xterm, focus, find, clear } = ref.current;
    expect(document.activeElement).not.toBe(xterm.textarea);
    focus();
    expect(document.activeElement).toBe(xterm.textarea);
    await mock.channels[0].emit("needle\r\n$");
    await expect.poll(() => screenText(xterm)).toBe("needle\n$");
    expect([await find("thread"), await find("NEEDLE"), xterm.getSelection()]).toEqual([false, true, "needle"]);
    clear();
    expect(screenText(xterm)).toBe("$");
  });

  test("useTerminalSession leaves early output for its caller, and reports the exit", async () => {
    const { mock, bridge } = mockBridge();
    const onState = vi.fn();
    const { reaches } = mount(Hooked, { bridge, onState });
    await reaches("open");
    await mock.channels[0].emit("early");
    mock.channels[0].exit(2);
    await reaches("exited");
    const [{ session, exit, error }] = onState.mock.lastCall;
    expect([exit, error]).toEqual([{ code: 2, signal: null }, null]);
    const chunks = [];
    session.onData((chunk) => chunks.push(new TextDecoder().decode(chunk)));
    await expect.poll(() => chunks).toEqual(["early"]);
  });
}
