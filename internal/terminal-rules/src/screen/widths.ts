// Its version is held at Unicode 15: the widths that 16 changed are not yet in most glibcs.
// The declared `eastAsianWidth` would add a table of ambiguous widths to every page, and nothing here uses that.
// @ts-expect-error This export has no declaration.
import { _isNarrowWidth as isNarrow } from "get-east-asian-width";

type Width = 0 | 1 | 2;

interface WidthProvider {
  version: string;
  wcwidth(codePoint: number): Width;
  charProperties(codePoint: number, preceding: number): number;
}

/** Combining marks, format and control characters, the parts that join a Hangul syllable, and one former mark. */
const NO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\p{Cc}\u1160-\u11ff\ud7b0-\ud7ff\u{1171e}]/u;
/** The soft hyphen, the signs that span the digits after them, and the letters that pair into flags. */
const NARROW = /[\xad\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u{110bd}\u{110cd}\p{Regional_Indicator}]/u;
/** Emoji newer than the library's table, and two blocks that glibc widens. */
const WIDE = /[\p{Emoji_Presentation}\u3248-\u324f\u4dc0-\u4dff]/u;

/** A cache of widths for the first two planes. It holds the width plus one, so that 0 means "not known yet". */
const known = /* @__PURE__ */ new Uint8Array(0x20000);

function widthOf(codePoint: number): Width {
  const remembered = known[codePoint];
  if (remembered) return (remembered - 1) as Width;
  const character = String.fromCodePoint(codePoint);
  const width = NARROW.test(character)
    ? 1
    : NO_WIDTH.test(character)
      ? 0
      : WIDE.test(character) || !isNarrow(codePoint)
        ? 2
        : 1;
  known[codePoint] = width + 1;
  return width;
}

/** The cells that a text takes on one row. */
export function columnsOf(text: string): number {
  return [...text].reduce((sum, character) => sum + widthOf(character.codePointAt(0) as number), 0);
}

/**
 * Gives the number that xterm expects: the width shifted left by one, with the low bit set if the character joins on.
 */
function charProperties(codePoint: number, preceding: number): number {
  const width = widthOf(codePoint);
  const widthBefore = (preceding >> 1) & 3;
  return width === 0 && widthBefore > 0 ? (widthBefore << 1) | 1 : width << 1;
}

/** Makes xterm use the widths of glibc's `wcwidth`, as shells and editors do. xterm's own tables stop at Unicode 11. */
export function useGlibcWidths({
  unicode,
}: {
  unicode: { activeVersion: string; register(provider: WidthProvider): void };
}): void {
  unicode.register({ version: "glibc", wcwidth: widthOf, charProperties });
  unicode.activeVersion = "glibc";
}
