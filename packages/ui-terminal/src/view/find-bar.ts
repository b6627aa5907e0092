import type { FindOptions } from "./options.ts";

type Find = (text: string, options: FindOptions) => Promise<boolean>;

/** A search field that floats over the output, so that opening it does not resize the session. */
export class FindBar {
  readonly #bar: HTMLElement;
  readonly #field: HTMLInputElement;
  readonly #result: HTMLElement;
  readonly #find: Find;
  readonly #onClose: () => void;

  constructor(parent: HTMLElement, find: Find, onClose: () => void) {
    this.#find = find;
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
    this.#addButton("↑", "Previous match", () => this.#search(true));
    this.#addButton("↓", "Next match", () => this.#search(false));
    this.#addButton("×", "Close find", () => this.#close());
    this.#field.addEventListener("input", () => this.#search(false));
    this.#bar.addEventListener("keydown", (event) => this.#onKey(event));
  }

  open(): void {
    this.#bar.hidden = false;
    this.#field.focus();
    this.#field.select();
  }

  #close(): void {
    this.#bar.hidden = true;
    this.#onClose();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && event.target === this.#field) void this.#search(event.shiftKey);
    else if (event.key.toLowerCase() === "f" && (event.metaKey || (event.ctrlKey && event.shiftKey))) this.open();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  async #search(backwards: boolean): Promise<void> {
    const text = this.#field.value;
    this.#result.textContent = await this.#find(text, { backwards }).then(
      (found) => (found || text === "" ? "" : "No matches"),
      () => "Find could not load",
    );
  }

  #addButton(symbol: string, label: string, onClick: () => void): void {
    const button = append(this.#bar, "button", { type: "button", "aria-label": label, title: label });
    button.textContent = symbol;
    button.addEventListener("click", onClick);
  }
}

function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  attributes: Record<string, string>,
): HTMLElementTagNameMap[Tag] {
  const element = parent.ownerDocument.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}
