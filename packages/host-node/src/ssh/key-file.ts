/** Splits a key or `known_hosts` file into trimmed, numbered lines, and leaves out blank lines and comments. */
export function contentLines(file: string | Uint8Array): { text: string; number: number }[] {
  return (typeof file === "string" ? file : new TextDecoder().decode(file))
    .split(/\r\n?|\n/)
    .map((line, index) => ({ text: line.trim(), number: index + 1 }))
    .filter(({ text }) => text !== "" && !text.startsWith("#"));
}

/** Windows PowerShell's `>` writes UTF-16. In a key file that was saved that way, every other byte is zero. */
export function isUtf16(file: string | Uint8Array): boolean {
  return typeof file === "string" ? file.includes("\0") : file.includes(0);
}
