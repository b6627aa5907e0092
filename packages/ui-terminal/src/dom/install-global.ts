import type { Peer } from "@pstdio/rpc";
import { type ApprovalsApi, createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { type MountedTerminal, type MountOptions, mount } from "./mount.ts";

/** What `installGlobal` puts on `window[name]`. */
export interface TerminalGlobal {
  /** The terminal API, with `mount` added. */
  readonly terminal: TerminalApi & {
    /** Shows a session in `element`. Disposing of the view leaves the session running. */
    mount(element: HTMLElement, sessionId: string, options?: MountOptions): MountedTerminal;
  };
  /** Lists the commands that are waiting for the user's approval. */
  readonly approvals: ApprovalsApi;
}

/**
 * Sets `terminal` and `approvals` on `window[name]`, for a page's plain scripts, and returns that object. It keeps the
 * object's other members, and works before the connection is up. `peer` is what `createTerminalClient` takes, and
 * `name` is `"chatoss"` by default.
 */
export function installGlobal(peer: Peer | (() => Peer), name = "chatoss"): TerminalGlobal {
  const page = window as unknown as Record<string, unknown>;
  // Ignore an inherited value. An element with this id appears on `window` too, but goes when it leaves the page.
  const target = (Object.hasOwn(page, name) ? page[name] : undefined) ?? {};
  if (Object(target) !== target) throw new TypeError(`window.${name} is already a ${typeof target}; use another name`);

  const { terminal, approvals } = createTerminalClient(peer);
  const members: TerminalGlobal = {
    terminal: { ...terminal, mount: (element, sessionId, options) => mount(terminal, element, sessionId, options) },
    approvals,
  };
  page[name] = target;
  return Object.assign(target, members);
}
