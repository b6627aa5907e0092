import type { Terminal as Xterm } from "@xterm/xterm";

type Shortcut = "copy" | "paste" | "find" | "leave" | "older command" | "newer command";

function shortcutOf(event: KeyboardEvent, hasSelection: boolean): Shortcut | undefined {
  const { ctrlKey, metaKey, shiftKey, altKey } = event;
  if (altKey && shiftKey && !ctrlKey && !metaKey && event.key === "ArrowUp") return "leave";
  if (shiftKey && !altKey && !ctrlKey && !metaKey && event.key === "Insert") return "paste";
  if (altKey || ctrlKey === metaKey) return undefined;
  // Use `keyCode`, as xterm does, so that a layout with no Latin letters has the same shortcuts.
  const letter = String.fromCharCode(event.keyCode);
  const isMac = navigator.platform.startsWith("Mac");
  if (letter === "F" && (shiftKey || (isMac && metaKey))) return "find";
  if (isMac ? metaKey : ctrlKey && shiftKey) {
    if (event.key === "ArrowUp") return "older command";
    if (event.key === "ArrowDown") return "newer command";
  }
  // On a Mac, the browser handles Cmd+C and Cmd+V itself, and Ctrl belongs to the program.
  if (isMac || !ctrlKey) return undefined;
  if (letter === "C" && (shiftKey || hasSelection)) return "copy";
  if (letter === "V" && (shiftKey || navigator.platform.startsWith("Win"))) return "paste";
  return undefined;
}

interface KeyHandlers {
  isForPage(event: KeyboardEvent): boolean;
  openFind(): void;
  leave(): void;
  /** Returns whether the view takes the key. */
  jump(step: 1 | -1): boolean;
  sendKey(event: KeyboardEvent): boolean;
}

/** Keeps the page's keys and the view's shortcuts from the program, and offers every other key to `sendKey`. */
export function bindShortcuts(xterm: Xterm, { isForPage, openFind, leave, jump, sendKey }: KeyHandlers): void {
  xterm.attachCustomKeyEventHandler((event) => {
    if (isForPage(event)) return false;
    const shortcut = event.type === "keydown" && shortcutOf(event, xterm.hasSelection());
    if (!shortcut) return !sendKey(event);
    if (shortcut === "find") openFind();
    else if (shortcut === "leave") leave();
    else if (shortcut === "copy") copySelection(xterm);
    else if (shortcut !== "paste" && !jump(shortcut === "older command" ? -1 : 1)) return !sendKey(event);
    // A paste is left to the browser, whose paste event needs no permission.
    if (shortcut !== "paste") event.preventDefault();
    // The page must not act on the key too. A webview of desktop VS Code would cancel the paste.
    event.stopPropagation();
    return false;
  });
}

/**
 * Lets a keyboard user leave the terminal, where the program takes Tab. It returns a function that focuses the view's
 * root. From there, Tab moves on through the page and Enter goes back in.
 */
export function wayOut(xterm: Xterm, root: HTMLElement): () => void {
  const textarea = xterm.textarea as HTMLTextAreaElement;
  textarea.setAttribute("aria-description", "Press Alt+Shift+Up to leave the terminal");
  root.addEventListener("keydown", (event) => {
    if (event.target !== root || event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    xterm.focus();
  });
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget !== textarea && root.contains(relatedTarget as Node | null)) return;
    textarea.tabIndex = 0;
    root.removeAttribute("tabindex");
  });
  return () => {
    root.tabIndex = textarea.tabIndex = -1;
    root.focus();
  };
}

export function copySelection(xterm: Xterm): void {
  if (!xterm.hasSelection()) return;
  // A sandboxed frame may not use `navigator.clipboard`. This fires a copy event instead, which xterm handles.
  xterm.element?.ownerDocument.execCommand("copy");
  // Clear the selection, so that the next Ctrl+C interrupts.
  xterm.clearSelection();
}
