/** A character that draws nothing, looks like a plain space, or moves the text around it. */
export const UNSEEN = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}])/u;

const NAMES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\x1b": "\\e" };

function nameOf(character: string): string {
  return NAMES[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Splits `text` around the characters that a reader could not see. Each of those is a piece with a `name` to show. */
export function unseenIn(text: string): { text: string; at: number; name?: string }[] {
  return text.split(UNSEEN).map((piece, at) => ({ text: piece, at, ...(at % 2 === 1 && { name: nameOf(piece) }) }));
}
