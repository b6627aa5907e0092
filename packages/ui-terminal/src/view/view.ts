import type { Terminal as Xterm } from "@xterm/xterm";
import { allowedSize } from "../session/request.ts";
import { showBridgeSession } from "./bridge-source.ts";
import type { FindOptions, TerminalViewOptions, TerminalViewSettings } from "./options.ts";
import { showServerShell } from "./server-source.ts";
import { showSharedSession } from "./shared-source.ts";
import { type ShownSession, Surface } from "./surface.ts";

/** The methods that a `TerminalView` and the ref of a `Terminal` share. */
export interface TerminalControls {
  /** Gives the terminal the keyboard. */
  focus(): void;
  /** Clears the screen and the scrollback, except for the cursor's line. They stay cleared after a reload. */
  clear(): void;
  /** Selects the next match and scrolls to it. It resolves whether there is one. */
  find(text: string, options?: FindOptions): Promise<boolean>;
  /** Sends text to the program as if it were typed, so `"\r"` is Enter. A `readOnly` view sends nothing. */
  write(text: string): void;
  /** Ends the program, and resolves once it has ended. The view stays, and shows the exit. */
  kill(): Promise<void>;
  /**
   * Ends the program without calling `onSessionExit`, and then starts the same `request` on an empty screen. It rejects
   * for a `session` that you passed in, which the view cannot start.
   */
  restart(): Promise<void>;
  /** The selected text, or `""` if there is none. */
  getSelection(): string;
}

/**
 * A terminal in the page, as `createTerminalView` and `connectTerminal` give it.
 *
 * Its root has the class `pstdio-terminal`, a `data-status` that holds a `TerminalStatus`, a `data-renderer` of `dom`
 * or `webgl`, and `data-reconnecting` while the connection is lost.
 */
export interface TerminalView extends TerminalControls, Disposable {
  /** The xterm instance that draws the view. `restart` makes a new one. */
  readonly xterm: Xterm;
  /** Changes the given settings. The session keeps running. */
  update(settings: TerminalViewSettings): void;
  /** Removes the view. It kills a session that the view started, unless `killOnUnmount` is `false`. */
  dispose(): void;
}

/** Connects a surface to a session. */
type Source = (surface: Surface, settings: () => TerminalViewSettings) => ShownSession;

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
  let restarting: Promise<void> | undefined;
  let surface: Surface;
  let shown: ShownSession | undefined;
  start(autoFocus);

  function start(takesFocus: boolean): void {
    surface = new Surface(element, settings, allowedSize(request));
    surface.show("idle", "");
    // The end of a session that is being replaced is not reported, and `killOnUnmount` must not keep that session.
    shown = source?.(surface, () =>
      restarting ? { ...settings, onSessionExit: undefined, killOnUnmount: true } : settings,
    );
    if (takesFocus) surface.xterm.focus();
  }

  function stop(): void {
    shown?.release();
    surface.dispose();
  }

  async function replaceSession(): Promise<void> {
    // The new program may need a port or a device that the old one holds. If the kill fails, the session is lost.
    await shown?.kill().catch(() => {});
    if (disposed) return;
    const hadFocus = element.matches(":focus-within");
    stop();
    restarting = undefined;
    start(hadFocus);
  }

  function dispose(): void {
    if (disposed) return;
    disposed = true;
    stop();
  }

  return {
    get xterm() {
      return surface.xterm;
    },
    focus: () => surface.xterm.focus(),
    write(text) {
      if (typeof text !== "string") throw new TypeError(`text must be a string, got ${typeof text}`);
      if (!disposed) surface.xterm.input(text, true);
    },
    async kill() {
      if (!disposed) await shown?.kill();
    },
    async restart() {
      if (options.session)
        throw new TypeError("restart needs a server or a bridge, since a view cannot start a session");
      if (disposed) return;
      restarting ??= replaceSession();
      await restarting;
    },
    getSelection: () => (disposed ? "" : surface.xterm.getSelection()),
    clear() {
      if (disposed) return;
      surface.clear();
      shown?.clear?.();
    },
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
