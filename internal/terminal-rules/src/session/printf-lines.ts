import { pieces } from "@pstdio/plumbing/bytes";

/**
 * Spells bytes as lines of text that any POSIX `printf %b` reads back. A byte that `plain` does not match becomes an
 * octal escape of five characters.
 */
export function printfLines(bytes: Uint8Array, plain: RegExp, bytesPerLine: number): string[] {
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return plain.test(character) ? character : `\\0${byte.toString(8).padStart(3, "0")}`;
  };
  if (bytes.length === 0) return [];
  return Array.from(pieces(bytes, bytesPerLine), (line) => Array.from(line, spell).join(""));
}
