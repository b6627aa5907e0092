import type { Terminal as Xterm } from "@xterm/xterm";

type Shortcut = "copy" | "paste" | "find";

function shortcutOf(event: KeyboardEvent, hasSelection: boolean): Shortcut | undefined {
  const { ctrlKey, metaKey, shiftKey, altKey } = event;
  if (altKey || ctrlKey === metaKey) return undefined;
  // As xterm reads it, so that a layout with no Latin letters has the same shortcuts.
  const letter = String.fromCharCode(event.keyCode);
  const isMac = navigator.platform.startsWith("Mac");
  if (letter === "F" && (shiftKey || (isMac && metaKey))) return "find";
  // There Cmd-C and Cmd-V reach the browser unaided, and Ctrl is the program's.
  if (isMac || !ctrlKey) return undefined;
  if (letter === "C" && (shiftKey || hasSelection)) return "copy";
  if (letter === "V" && (shiftKey || navigator.platform.startsWith("Win"))) return "paste";
  return undefined;
}

interface KeyHandlers {
  isForPage(event: KeyboardEvent): boolean;
  openFind(): void;
  sendKey(event: KeyboardEvent): boolean;
}

/** Keeps the page's keys, and the platform's for copy, paste and find, from the program. `sendKey` is offered the others. */
export function bindShortcuts(xterm: Xterm, { isForPage, openFind, sendKey }: KeyHandlers): void {
  xterm.attachCustomKeyEventHandler((event) => {
    if (isForPage(event)) return false;
    const shortcut = event.type === "keydown" && shortcutOf(event, xterm.hasSelection());
    if (!shortcut) return !sendKey(event);
    // The browser goes on to fire a paste event, which needs no permission.
    if (shortcut === "paste") return false;
    event.preventDefault();
    event.stopPropagation();
    if (shortcut === "find") openFind();
    else copySelection(xterm);
    return false;
  });
}

function copySelection(xterm: Xterm): void {
  if (!xterm.hasSelection()) return;
  // This fires the copy event that xterm fills. A sandboxed frame is refused `navigator.clipboard`.
  xterm.element?.ownerDocument.execCommand("copy");
  // So that the next Ctrl-C interrupts.
  xterm.clearSelection();
}
