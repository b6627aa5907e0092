import type { ApprovalAnswer, ApprovalRequest } from "@pstdio/contract";
import { unseenIn } from "@pstdio/terminal-rules/screen";

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Builds a prompt's dialog, without adding it to the page. */
export function buildPrompt(
  { appId, appName, command, cwd, word, why }: ApprovalRequest,
  answer: (answer: ApprovalAnswer) => void,
): { dialog: HTMLDialogElement; heading: HTMLElement } {
  const code = (text: string): HTMLElement => element("code", visibleText(text));
  const button = (value: ApprovalAnswer, ...label: (Node | string)[]): HTMLElement =>
    Object.assign(element("button", ...label), { type: "button", value, onclick: () => answer(value) });

  const title = "Allow this command?";
  const heading = Object.assign(element("h2", title), { tabIndex: -1 });
  const dialog = element(
    "dialog",
    heading,
    element("p", visibleText(why)),
    element(
      "dl",
      element("dt", "App"),
      element("dd", element("bdi", visibleText(appName)), ...(appName === appId ? [] : [" (", code(appId), ")"])),
      element("dt", "Folder"),
      element("dd", cwd ? code(cwd) : "The host's default"),
    ),
    element("pre", visibleText(command)),
    element(
      "footer",
      button("deny", "Deny"),
      ...(word ? [button("always", "Always allow ", code(word))] : []),
      button("once", "Allow once"),
    ),
  );
  dialog.className = "pstdio-approval";
  dialog.setAttribute("aria-label", title);
  return { dialog, heading };
}

/** Shows each invisible character by its name in a `<mark>`, which is an element so that no text can imitate it. */
function visibleText(text: string): DocumentFragment {
  const nodes = document.createDocumentFragment();
  for (const { text: piece, name } of unseenIn(text)) {
    nodes.append(name ? element("mark", name) : piece);
    if (piece === "\n") nodes.append("\n");
  }
  return nodes;
}
