/** An old-style mouse report: each character is one byte, which UTF-8 would turn into two. */
export function mouseBytes(report: string): Uint8Array {
  return Uint8Array.from(report, (character) => character.charCodeAt(0));
}
