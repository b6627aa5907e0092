import type { Peer } from "@pstdio/rpc";
import { type ApprovalsApi, createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { type MountedTerminal, type MountOptions, mount } from "./mount.ts";

/** What `installGlobal` puts on `window[name]`. */
export interface TerminalGlobal {
  readonly terminal: TerminalApi & {
    /** Shows a session in `element`. Disposing the view leaves the session running. */
    mount(element: HTMLElement, sessionId: string, options?: MountOptions): MountedTerminal;
  };
  readonly approvals: ApprovalsApi;
}

/** Sets `window[name].terminal` and `.approvals` at once, keeps that object's other members, and returns it. */
export function installGlobal(peer: Peer | (() => Peer), name = "chatoss"): TerminalGlobal {
  const page = window as unknown as Record<string, unknown>;
  // An element with this id also appears on `window`, but only until it leaves the page.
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
