import { createMockHost } from "@pstdio/host-mock";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";

/** A mock host, and a guest's bridge to it. */
export function mockBridge(capabilities = ["terminal.session"]) {
  const mock = createMockHost();
  const { peer } = mock.connect({ appId: "a", capabilities });
  return { mock, peer, bridge: createTerminalSessionBridge(createGuestHost(peer)) };
}

/** `bridge`, except that its sessions do not finish opening until `proceed` is called. */
export function heldBridge(bridge) {
  let proceed;
  const held = new Promise((resolve) => {
    proceed = resolve;
  });
  const openSession = async (request) => (await Promise.all([bridge.openSession(request), held]))[0];
  return { bridge: { openSession }, proceed };
}

export function screenText({ buffer: { active } }) {
  const lines = Array.from({ length: active.length }, (_, row) => active.getLine(row).translateToString(true));
  return lines.join("\n").trimEnd();
}
