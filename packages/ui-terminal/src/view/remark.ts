import { append } from "./elements.ts";

/** Long enough to read two short sentences. */
const SHOWN_MS = 6000;

/** Floats a sentence over the output for a moment. The view's line of notices would take room, and resize the session. */
export function showRemark(root: HTMLElement, text: string): void {
  root.querySelector(".pstdio-terminal-remark")?.remove();
  const remark = append(root, "div", { class: "pstdio-terminal-remark", role: "alert" });
  remark.textContent = text;
  setTimeout(() => remark.remove(), SHOWN_MS);
}
