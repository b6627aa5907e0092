import type { TerminalApi } from "@pstdio/sdk/terminal";
import type { TerminalAppearance } from "../view/options.ts";
import { showSharedSession } from "../view/shared-source.ts";
import { openView } from "../view/view.ts";

/** The options of `mount`. */
export type MountOptions = TerminalAppearance;

/** The view that `mount` has added. */
export interface MountedTerminal extends Disposable {
  /** Removes the view. The session keeps running. */
  dispose(): void;
}

/**
 * Shows a `spawn` session in `element` and sends keys to it. It returns at once, and does not take the focus. An ended
 * session shows its last screen and scrollback. A failure, such as an unknown id, is shown in the view.
 *
 * A session has one size, and every view draws at it. A view asks for its own size when it mounts alone, when its
 * container or font changes, and when it takes input.
 */
export function mount(
  terminal: TerminalApi,
  element: HTMLElement,
  sessionId: string,
  options?: MountOptions,
): MountedTerminal {
  if (typeof terminal?.viewSession !== "function") {
    throw new TypeError("terminal must have viewSession; take it from createTerminalClient");
  }
  if (typeof sessionId !== "string") throw new TypeError(`sessionId must be a string, got ${typeof sessionId}`);
  const { dispose } = openView(element, { ...options, autoFocus: false }, (surface, settings) =>
    showSharedSession(surface, { id: sessionId, view: (viewer) => terminal.viewSession(sessionId, viewer) }, settings),
  );
  return { dispose, [Symbol.dispose]: dispose };
}
