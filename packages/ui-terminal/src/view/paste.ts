import { disarmPaste } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";

interface PasteGuard {
  shouldAsk(): boolean;
  /** Asks about a text that has not been cleaned yet, and pastes it if the person agrees. */
  ask(text: string, lines: number): void;
}

/**
 * Cleans every paste, because xterm would pass on an escape sequence that ends a bracketed paste. It returns the
 * function that takes a person's paste.
 */
export function guardPastes(xterm: Xterm, { shouldAsk, ask }: PasteGuard): (text: string) => void {
  const pasteAsItIs = xterm.paste.bind(xterm);
  xterm.paste = (text) => pasteAsItIs(disarmPaste(text));

  function onPaste(event: ClipboardEvent): void {
    event.preventDefault();
    event.stopImmediatePropagation();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  }

  function paste(text: string): void {
    const lines = disarmPaste(text)
      .trimEnd()
      .split(/\r\n?|\n/).length;
    const runsAtOnce = lines > 1 && !xterm.modes.bracketedPasteMode && !xterm.options.disableStdin;
    if (runsAtOnce && shouldAsk()) ask(text, lines);
    else if (text) xterm.paste(text);
  }

  xterm.element?.addEventListener("paste", onPaste, { capture: true });
  return paste;
}
