import { createMockHost } from "@pstdio/host-mock";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { onTestFinished } from "vitest";

export const grant = { appId: "app", capabilities: ["terminal.session"] };
export const size = { cols: 80, rows: 24 };

/** A mock host, and a webview's bridge to it. */
export function setUp(options) {
  const mock = createMockHost(options);
  onTestFinished(() => mock.dispose());
  const guest = mock.connect(grant);
  const host = createGuestHost(guest.peer);
  const call = (params) => host.call("terminal.session", params);
  return { mock, guest, host, call, bridge: createTerminalSessionBridge(host) };
}

export async function opened(options) {
  const all = setUp(options);
  const session = await all.bridge.openSession(size);
  const log = [];
  session.onError(({ message }) => log.push(message));
  const exit = new Promise((resolve) => session.onExit(resolve));
  return { ...all, session, channel: all.mock.channels[0], log, exit };
}
