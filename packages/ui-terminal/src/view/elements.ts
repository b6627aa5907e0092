/** Appends a new element. `text` is never parsed as HTML. */
export function append<Tag extends keyof HTMLElementTagNameMap>(
  parent: HTMLElement,
  tag: Tag,
  attributes: Record<string, string>,
  text = "",
): HTMLElementTagNameMap[Tag] {
  const element = parent.ownerDocument.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

/** Appends a button. If `text` is only a symbol, give a `label` for screen readers and the tooltip. */
export function appendButton(
  parent: HTMLElement,
  text: string,
  onClick: () => void,
  label?: string,
): HTMLButtonElement {
  const button = append(
    parent,
    "button",
    { type: "button", ...(label && { "aria-label": label, title: label }) },
    text,
  );
  button.addEventListener("click", onClick);
  return button;
}
