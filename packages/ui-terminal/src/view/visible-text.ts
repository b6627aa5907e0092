import { UNSEEN } from "@pstdio/terminal-rules/screen";

/** Unseen characters, and marks that are piled high enough to cover other text. */
const HIDING = new RegExp(String.raw`${UNSEEN.source}|(?<=\p{M}{2})\p{M}`, "gu");
/** A longer run of spaces than code is indented by could push what follows out of sight. */
const LONG_GAP = / {33,}/g;
/** Many fonts lack Unicode's own pictures of control characters. */
const SYMBOLS: Record<string, string> = { "\n": "↵", "\t": "⇥", "\r": "‹CR›", "\x1b": "‹ESC›" };

function symbolFor(character: string): string {
  const code = character.codePointAt(0) as number;
  return SYMBOLS[character] ?? `‹U+${code.toString(16).toUpperCase().padStart(4, "0")}›`;
}

/** Text with all of its characters made visible. Blank lines take no row of their own, so they hide nothing. */
export function visibleText(text: string): string {
  return text
    .split(/(?<=\n)(?! *\r?\n|$)/)
    .map((line) => line.replace(HIDING, symbolFor).replace(LONG_GAP, (gap) => `‹${gap.length} spaces›`))
    .join("\n");
}
