import type { Terminal as Xterm } from "@xterm/xterm";
import { append, appendButton } from "./elements.ts";
import { visibleText } from "./visible-text.ts";

/** More than anyone would read, and little enough to lay out at once. */
const PREVIEW_CHARS = 10_000;

/** Opens a box in place of any earlier one. It is part of the view, because a sandboxed frame cannot call `confirm`. */
export function openQuestion(
  xterm: Xterm,
  root: HTMLElement,
  attributes: { role: string; "aria-label": string },
): { box: HTMLElement; close(): void } {
  root.querySelector(".pstdio-terminal-question")?.remove();
  const box = append(root, "div", { class: "pstdio-terminal-question", ...attributes });
  function close(): void {
    box.remove();
    xterm.focus();
  }
  box.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return { box, close };
}

export function askAboutPaste(xterm: Xterm, root: HTMLElement, text: string, lines: number): void {
  const question = `Paste ${lines} lines? This program takes each line as it comes, and may run it at once.`;
  const { box, close } = openQuestion(xterm, root, { role: "alertdialog", "aria-label": question });
  append(box, "p", {}, question);
  const preview = text.length > PREVIEW_CHARS ? `${text.slice(0, PREVIEW_CHARS)}…` : text;
  // Every kind of line end is pasted as Enter.
  append(box, "pre", { tabindex: "0" }, visibleText(preview.replace(/\r\n?/g, "\n")));
  appendButton(box, "Cancel", close).focus();
  appendButton(box, "Paste", () => {
    close();
    xterm.paste(text);
  });
}
