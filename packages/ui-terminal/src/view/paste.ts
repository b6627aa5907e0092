import { disarmPaste } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";
import { append, appendButton } from "./elements.ts";

const PREVIEW_CHARS = 400;

/**
 * Cleans every paste, because xterm would pass on an escape sequence that ends a bracketed paste. It returns the
 * function that takes a person's paste.
 */
export function guardPastes(xterm: Xterm, root: HTMLElement, shouldAsk: () => boolean): (text: string) => void {
  const pasteAsItIs = xterm.paste.bind(xterm);
  xterm.paste = (text) => pasteAsItIs(disarmPaste(text));

  function onPaste(event: ClipboardEvent): void {
    event.preventDefault();
    event.stopImmediatePropagation();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  }

  function paste(given: string): void {
    const text = disarmPaste(given);
    const lines = text.trimEnd().split(/\r\n?|\n/).length;
    const runsAtOnce = lines > 1 && !xterm.modes.bracketedPasteMode && !xterm.options.disableStdin;
    if (runsAtOnce && shouldAsk()) ask(text, lines);
    else if (text) xterm.paste(text);
  }

  // The question is part of the view, because a sandboxed frame cannot call `confirm`.
  function ask(text: string, lines: number): void {
    root.querySelector(".pstdio-terminal-question")?.remove();
    const question = `Paste ${lines} lines? This program takes each line as it comes, and may run it at once.`;
    const box = append(root, "div", { class: "pstdio-terminal-question", role: "alertdialog", "aria-label": question });
    function close(): void {
      box.remove();
      xterm.focus();
    }
    append(box, "p", {}, question);
    append(box, "pre", {}, text.length > PREVIEW_CHARS ? `${text.slice(0, PREVIEW_CHARS)}…` : text);
    appendButton(box, "Cancel", close).focus();
    appendButton(box, "Paste", () => {
      close();
      xterm.paste(text);
    });
    box.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }

  xterm.element?.addEventListener("paste", onPaste, { capture: true });
  return paste;
}
