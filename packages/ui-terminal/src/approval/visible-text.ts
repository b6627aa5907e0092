/** What draws nothing, passes for a plain space, or moves the text around it. */
const UNSEEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}])/u;

const NAMES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e" };

function nameOf(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** `text` as nodes, with a `<mark>` that names each character that could not be seen. No text can imitate a mark. */
export function visibleText(text: string): DocumentFragment {
  const nodes = document.createDocumentFragment();
  for (const [at, piece] of text.split(UNSEEN).entries()) {
    if (at % 2 === 0) nodes.append(piece);
    else nodes.append(Object.assign(document.createElement("mark"), { textContent: nameOf(piece) }));
    if (piece === "\n") nodes.append("\n");
  }
  return nodes;
}
