import { MAX_COPY_BYTES } from "@pstdio/contract";
import { textOf } from "@pstdio/plumbing/bytes";
import { unlessThrown } from "@pstdio/plumbing/errors";
import type { Terminal as Xterm } from "@xterm/xterm";
import { append, appendButton } from "./elements.ts";
import { showRemark } from "./remark.ts";
import { visibleText } from "./visible-text.ts";

/** A new text cannot be copied for this long, so that a click which was already on its way does not take it unseen. */
const SETTLE_MS = 500;

const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function sizeOf(text: string): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/).length;
  return counted([...text].length, "character") + (lines > 1 ? ` in ${counted(lines, "line")}` : "");
}

/** Resolves whether the browser took the text. */
async function writeClipboard(document: Document, text: string): Promise<boolean> {
  let isWritten = false;
  function onCopy(event: ClipboardEvent): void {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
    isWritten = true;
  }
  // A copy event works in a sandboxed frame and over plain HTTP, but only just after a key or a click.
  document.addEventListener("copy", onCopy, true);
  document.execCommand?.("copy");
  document.removeEventListener("copy", onCopy, true);
  try {
    if (!isWritten) await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Copies what a program asks to, or shows it in a notice for the person to copy. The notice never takes the focus. */
export class ProgramCopies {
  readonly #xterm: Xterm;
  readonly #root: HTMLElement;
  #notice: { box: HTMLElement; text: string; copy: HTMLButtonElement } | undefined;
  /** The newest text, while it waits for the person to finish with the notice. */
  #next: string | undefined;

  constructor(xterm: Xterm, root: HTMLElement) {
    this.#xterm = xterm;
    this.#root = root;
  }

  async request(base64: string, isAllowed: boolean): Promise<void> {
    const isTooLong = (base64.length * 3) / 4 > MAX_COPY_BYTES;
    if (isTooLong) return showRemark(this.#root, `Nothing was copied: the limit is ${MAX_COPY_BYTES / 1000} kB.`);
    const binary = unlessThrown(() => atob(base64));
    if (!binary) return;
    const text = textOf(Uint8Array.from(binary, (byte) => byte.charCodeAt(0)));
    const hasFocus = this.#root.ownerDocument.hasFocus() && this.#xterm.textarea?.matches(":focus");
    if (isAllowed && hasFocus && (await this.#copy(text))) {
      this.#next = undefined;
      return this.#close();
    }
    this.#next = text;
    this.#showNext();
  }

  async #copy(text: string): Promise<boolean> {
    const isCopied = await writeClipboard(this.#root.ownerDocument, text);
    if (isCopied) showRemark(this.#root, `Copied ${sizeOf(text)}.`);
    return isCopied;
  }

  #showNext(): void {
    const [text, notice] = [this.#next, this.#notice];
    // On a touch screen `:hover` stays after a tap, which holds the notice until it is answered.
    if (text === undefined || notice?.copy.disabled || notice?.box.matches(":hover, :focus-within")) return;
    this.#next = undefined;
    if (text !== notice?.text) this.#show(text);
  }

  #show(text: string): void {
    this.#close();
    const label = "Copy from the program";
    const box = append(this.#root, "div", { class: "pstdio-terminal-offer", role: "group", "aria-label": label });
    const heading = append(box, "p", { role: "alert" }, `A program wants to copy ${sizeOf(text)}.`);
    const preview = append(box, "pre", { tabindex: "0" }, visibleText(text));
    const buttons = append(box, "div", {});
    const answer = (): void => {
      this.#close();
      this.#xterm.focus();
      this.#showNext();
    };
    const copy = appendButton(buttons, "Copy", async () => {
      if (await this.#copy(text)) answer();
      else heading.textContent = "The browser did not allow the copy.";
    });
    appendButton(buttons, "Dismiss", answer);
    box.addEventListener("keydown", ({ key }) => key === "Escape" && answer());
    box.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType === "mouse") requestAnimationFrame(() => this.#showNext());
    });
    // The view may be hidden now, or become smaller later.
    const more = append(buttons, "span", {});
    new ResizeObserver(() => {
      more.textContent = preview.scrollHeight > preview.clientHeight ? "Scroll to see it all." : "";
    }).observe(preview);
    copy.disabled = true;
    setTimeout(() => {
      copy.disabled = false;
      this.#showNext();
    }, SETTLE_MS);
    this.#notice = { box, text, copy };
  }

  #close(): void {
    this.#notice?.box.remove();
    this.#notice = undefined;
  }
}
