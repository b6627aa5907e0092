import type { Terminal as Xterm } from "@xterm/xterm";
import { allowedSize } from "../session/request.ts";
import { showBridgeSession } from "./bridge-source.ts";
import type { FindOptions, TerminalViewOptions, TerminalViewSettings } from "./options.ts";
import { Surface } from "./surface.ts";

/** What can be done to a view, with React or without. */
export interface TerminalControls {
  focus(): void;
  /** Clears the screen and the scrollback, except for the cursor's line. */
  clear(): void;
  /** Selects the next match and scrolls to it, and says whether there is one. */
  find(text: string, options?: FindOptions): Promise<boolean>;
}

export interface TerminalView extends TerminalControls, Disposable {
  readonly xterm: Xterm;
  /** Changes the given settings. The session keeps running. */
  update(settings: TerminalViewSettings): void;
  /** Removes the view and kills its session, unless `killOnUnmount` is false. */
  dispose(): void;
}

/** Adds a terminal that fills `element`, and opens a session in it. A failure is shown in the view. */
export function createTerminalView(element: HTMLElement, options: TerminalViewOptions): TerminalView {
  const { bridge, request, autoFocus = true } = options;
  if (!element?.ownerDocument) throw new TypeError(`element must be a DOM element, got ${element}`);
  if (bridge !== null && typeof bridge?.openSession !== "function") {
    throw new TypeError("bridge must be null or have openSession; make one with createTerminalSessionBridge");
  }

  let settings: TerminalViewSettings = options;
  let disposed = false;
  const surface = new Surface(element, settings, allowedSize(request));
  surface.show("idle", "");
  const release = bridge && showBridgeSession(surface, bridge, request, () => settings);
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
    find: async (text, findOptions) => !disposed && surface.find(text, findOptions),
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
