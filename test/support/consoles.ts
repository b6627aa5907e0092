import { createConsoleClient } from "@pstdio/console-client";
import { createMockHost } from "@pstdio/host-mock";
import { onTestFinished } from "vitest";
import { codeOf } from "./driving.ts";

const grant = { appId: "app", capabilities: ["system.console"] };
export const bytes = (text) => new TextEncoder().encode(text);
/** A console client in a new window of a mock host. */
export function windowOn(mock, given = grant) {
  const guest = mock.connect(given);
  const client = createConsoleClient(guest.peer);
  const open = async (options, signal) =>
    client.console.open({ binding: (await client.environment.get()).binding, ...options }, signal);
  /** Resolves once the host has handled everything that was sent before. */
  const settle = async () => {
    await client.environment.get();
    await new Promise(setImmediate);
  };
  return { guest, client, open, settle };
}

export function setUp(options) {
  const mock = createMockHost({ clock: "manual", ...options });
  onTestFinished(() => mock.dispose());
  return { mock, ...windowOn(mock) };
}

export async function opened(options) {
  const all = setUp(options);
  const line = await all.open();
  return { ...all, line, channel: all.mock.channels[0] };
}

export const laterCalls = (line) => Promise.all([line.read(), line.write("x"), line.resize(9, 9)].map(codeOf));
