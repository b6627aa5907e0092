// A program that is a function of its input, so that the mock host can run it as well as a terminal.
import { fileURLToPath } from "node:url";

const log = Array.from({ length: 60 }, (_, line) => (line === 3 ? "ERROR early" : `line ${line}`));
const MOUSE_AND_KITTY = "\x1b[?1000h\x1b[?1006h\x1b[>1u";

export const opening = `${MOUSE_AND_KITTY}${log.join("\r\n")}\r\n日本 \x1b[1;31mLoading\x1b[m\r\n`;

export function respond(input) {
  if (input === "c") return "\x1b[2J\x1b[Hcleared\r\n";
  if (input === "m") return "\x1b[?25lDelete build?\r\n❯ 1. Yes\r\n  2. No\r\n";
  if (input === "\x1b[B") return "\x1b[2A\r  1. Yes\r\n❯ 2. No\r\n";
  if (input === "\r") return "\x1b[2J\x1b[Hanswered\r\n";
  return `got ${input.replaceAll("\x1b", "^")}\r\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.stdin.setRawMode(true).on("data", (bytes) => {
    for (const input of String(bytes).split(/(?=\x1b)/)) process.stdout.write(respond(input));
  });
  process.stdout.write(opening);
}
