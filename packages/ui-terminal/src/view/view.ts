import type { Terminal as Xterm } from "@xterm/xterm";
import { allowedSize } from "../session/request.ts";
import { showBridgeSession } from "./bridge-source.ts";
import type { FindOptions, TerminalViewOptions, TerminalViewSettings } from "./options.ts";
import { showServerShell } from "./server-source.ts";
import { showSharedSession } from "./shared-source.ts";
import { Surface } from "./surface.ts";

/** The methods that a `TerminalView` and the ref of a `Terminal` share. */
export interface TerminalControls {
  /** Gives the terminal the keyboard. */
  focus(): void;
  /** Clears the screen and the scrollback, except for the cursor's line. */
  clear(): void;
  /** Selects the next match and scrolls to it. It resolves whether there is one. */
  find(text: string, options?: FindOptions): Promise<boolean>;
}

/**
 * A terminal in the page, as `createTerminalView` and `connectTerminal` give it.
 *
 * Its root has the class `pstdio-terminal`, a `data-status` that holds a `TerminalStatus`, a `data-renderer` of `dom`
 * or `webgl`, and `data-reconnecting` while the connection is lost.
 */
export interface TerminalView extends TerminalControls, Disposable {
  /** The xterm instance that draws the view. */
  readonly xterm: Xterm;
  /** Changes the given settings. The session keeps running. */
  update(settings: TerminalViewSettings): void;
  /** Removes the view. It kills a session that the view started, unless `killOnUnmount` is `false`. */
  dispose(): void;
}

/** Connects a surface to a session, and returns a function that disconnects it. */
type Source = (surface: Surface, settings: () => TerminalViewSettings) => () => void;

/**
 * Adds a terminal that fills `element`, without React. It starts a session on `server` or `bridge`, or shows `session`.
 * An exit or a failure is shown in the view.
 *
 * A session that it starts follows the element's size. An element with no height of its own gets 384 px, and a hidden
 * one never resizes the session.
 */
export function createTerminalView(element: HTMLElement, options: TerminalViewOptions): TerminalView {
  return openView(element, options, sourceOf(element, options));
}

function sourceOf(element: HTMLElement, { server, bridge, session, request }: TerminalViewOptions): Source | undefined {
  if (bridge && session) throw new TypeError("Give either bridge or session, not both");
  if (server && (bridge || session)) throw new TypeError("Give server in place of bridge or session, not with them");
  if (server) return (surface, settings) => showServerShell(surface, { server, request, slot: element.id }, settings);
  if (session) {
    if (typeof session.view !== "function") throw new TypeError("session must be null or a handle from terminal.spawn");
    return (surface, settings) => showSharedSession(surface, session, settings);
  }
  if (bridge === null || (bridge === undefined && (session === null || server === null))) return undefined;
  if (typeof bridge?.openSession !== "function") {
    throw new TypeError("bridge must be null or have openSession; make one with createTerminalSessionBridge");
  }
  return (surface, settings) => showBridgeSession(surface, bridge, request, settings);
}

export function openView(element: HTMLElement, options: TerminalViewOptions, source?: Source): TerminalView {
  const { request, autoFocus = true } = options;
  if (!element?.ownerDocument) throw new TypeError(`element must be a DOM element, got ${element}`);

  let settings: TerminalViewSettings = options;
  let disposed = false;
  const surface = new Surface(element, settings, allowedSize(request));
  surface.show("idle", "");
  const release = source?.(surface, () => settings);
  const { xterm } = surface;
  if (autoFocus) xterm.focus();

  function dispose(): void {
    if (disposed) return;
    disposed = true;
    release?.();
    surface.dispose();
  }

  return {
    xterm,
    focus: () => xterm.focus(),
    clear: () => xterm.clear(),
    find: async (text, findOptions) => !disposed && surface.search.find(text, findOptions),
    update(changes) {
      if (disposed) return;
      const next = { ...settings, ...changes };
      surface.setAppearance(next);
      settings = next;
    },
    dispose,
    [Symbol.dispose]: dispose,
  };
}
