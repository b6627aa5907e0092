import { createMockHost } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { onTestFinished } from "vitest";

export const appGrant = {
  appId: "app",
  capabilities: ["terminal"],
  terminalCommandPrefixes: ["prog", "claude", "codex", "gemini", "opencode"],
};

/** A mock host and a client of it, for which `prog` runs without asking. */
export function mockTerminal(options, context = { onTestFinished }) {
  const mock = createMockHost(options);
  context.onTestFinished(() => mock.dispose());
  const guest = mock.connect(appGrant);
  return { mock, guest, terminal: createTerminalClient(guest.peer).terminal };
}

export async function mockSpawn(spawnOptions, hostOptions, context) {
  const all = mockTerminal(hostOptions, context);
  const handle = await all.terminal.spawn("prog", spawnOptions);
  return { ...all, handle, channel: all.mock.channels[0] };
}

export const exitOf = (handle) => new Promise((resolve) => handle.onExit(resolve));

/** "ok" if the call resolves, and otherwise the code of its error. */
export const codeOf = (call) =>
  call.then(
    () => "ok",
    (error) => error.code,
  );
