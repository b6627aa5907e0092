import type { ScrollbackTop } from "@pstdio/terminal-rules/screen";
import { append, appendButton } from "./elements.ts";
import type { Search } from "./search.ts";

/** A search field that floats over the output, so that opening it does not resize the session. */
export class FindBar {
  readonly #bar: HTMLElement;
  readonly #field: HTMLInputElement;
  readonly #result: HTMLElement;
  readonly #search: Search;
  readonly #onClose: () => void;

  constructor(parent: HTMLElement, search: Search, top: ScrollbackTop, onClose: () => void) {
    this.#search = search;
    this.#onClose = onClose;
    // Not a form, which a sandboxed frame may not submit.
    this.#bar = append(parent, "div", { class: "pstdio-terminal-find", role: "search", "aria-label": "Terminal" });
    this.#field = append(this.#bar, "input", {
      type: "text",
      "aria-label": "Find",
      placeholder: "Find",
      autocomplete: "off",
      spellcheck: "false",
    });
    this.#result = append(this.#bar, "span", { "aria-live": "polite" });
    appendButton(this.#bar, "↑", () => this.#go("older"), "Previous match");
    appendButton(this.#bar, "↓", () => this.#go("newer"), "Next match");
    appendButton(this.#bar, "×", () => this.#close(), "Close find");
    const older = append(this.#bar, "small", { "aria-live": "polite" });
    this.#field.addEventListener("input", () => this.#go("newest"));
    this.#bar.addEventListener("keydown", (event) => this.#onKey(event));
    search.onCount = (count) => {
      this.#result.textContent = this.#field.value && count;
      older.textContent = this.#field.value && !top.isWhole ? "Older output is not in this view." : "";
    };
  }

  open(): void {
    if (this.#bar.hidden) this.#go("newest");
    this.#bar.hidden = false;
    this.#field.focus();
    this.#field.select();
  }

  #close(): void {
    this.#bar.hidden = true;
    this.#search.clear();
    this.#onClose();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    // A webview of desktop VS Code cancels the clipboard's keys if it hears them. A Mac's Cmd keys are left to it.
    if (event.key === "Insert" || (event.ctrlKey && "CVX".includes(String.fromCharCode(event.keyCode)))) {
      event.stopPropagation();
    }
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && event.target === this.#field) this.#go(event.shiftKey ? "newer" : "older");
    else if (event.key.toLowerCase() === "f" && (event.metaKey || (event.ctrlKey && event.shiftKey))) this.open();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #go(to: "newest" | "older" | "newer"): void {
    if (!this.#field.value) this.#result.textContent = "";
    this.#search.highlight(this.#field.value, to).catch(() => {
      this.#result.textContent = "Find could not load";
    });
  }
}
