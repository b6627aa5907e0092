import type { ApprovalAnswer, ApprovalRequest } from "@pstdio/contract";

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** A prompt's elements, not yet in the page. */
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

/** What draws nothing, passes for a plain space, or moves the text around it. */
const UNSEEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}])/u;

const NAMES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e" };

function nameOf(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** `text` as nodes, with a `<mark>` that names each character that could not be seen. No text can imitate a mark. */
function visibleText(text: string): DocumentFragment {
  const nodes = document.createDocumentFragment();
  for (const [at, piece] of text.split(UNSEEN).entries()) {
    if (at % 2 === 0) nodes.append(piece);
    else nodes.append(Object.assign(document.createElement("mark"), { textContent: nameOf(piece) }));
    if (piece === "\n") nodes.append("\n");
  }
  return nodes;
}
