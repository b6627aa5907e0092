import type { ServerAddress, TerminalViewOptions } from "../view/options.ts";
import { createTerminalView, type TerminalView } from "../view/view.ts";

export type ConnectOptions = ServerAddress & Omit<TerminalViewOptions, "bridge" | "session" | "server">;

/**
 * Fills `element` with a shell on a pstdio server, by default the page's own. If the grant has `terminal`, the shell
 * outlasts a dropped connection and a reload. Any failure is shown in the view.
 */
export function connectTerminal(
  element: HTMLElement,
  { url, path, token, ...options }: ConnectOptions = {},
): TerminalView {
  return createTerminalView(element, { ...options, server: { url, path, token } });
}
