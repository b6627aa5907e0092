import type { ServerAddress, TerminalViewOptions } from "../view/options.ts";
import { createTerminalView, type TerminalView } from "../view/view.ts";

/** The options of `connectTerminal`: where the server is, and how the view looks and behaves. */
export type ConnectOptions = ServerAddress &
  Omit<TerminalViewOptions, "bridge" | "session" | "server"> & {
    /** The address as `<Terminal>` takes it. A `url`, `path` or `token` beside `server` replaces the one in it. */
    server?: ServerAddress;
  };

/**
 * Fills `element` with a shell on a pstdio server, by default the one that served the page. Any failure, such as a
 * wrong path or a refused login, is shown in the view.
 *
 * If the grant has both `terminal` and `terminal.session`, the shell survives a dropped connection and a reload of the
 * tab. Views are then matched to their shells by the page's address, their element's `id`, and their order. With only
 * `terminal.session`, or with a `request.command`, the session ends with its connection.
 */
export function connectTerminal(element: HTMLElement, options: ConnectOptions = {}): TerminalView {
  const { server, url = server?.url, path = server?.path, token = server?.token, ...settings } = options;
  return createTerminalView(element, { ...settings, server: { url, path, token } });
}
