import type { Screen } from "../../driving.ts";

/** A screen as the text that waits are matched against. The blank after a prompt is put back, so that `"$ "` is found. */
export function screenText({ lines, cursor }: Screen): string {
  return lines.map((line, y) => (y === cursor.y ? line.padEnd(cursor.x) : line)).join("\n");
}
