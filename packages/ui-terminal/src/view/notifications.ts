import type { Terminal as Xterm } from "@xterm/xterm";
import type { TerminalNotification } from "./options.ts";

const MAX_TITLE_CHARS = 200;
const MAX_BODY_CHARS = 1000;
/** More than this in one window is a flood, which nobody could read. */
const MAX_PER_WINDOW = 5;
const WINDOW_MS = 5000;
/** ConEmu numbers its own commands under OSC 9, such as 4 for progress and 9 for the folder. */
const CONEMU_COMMAND = /^(?:[1-9]|1[0-2])(?:;|$)/;

function plainLine(text: string, most: number): string {
  const cut = text.slice(0, most).replace(/\p{Surrogate}$/u, "");
  return cut.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " ").trim();
}

/** Hears the notifications that programs send with OSC 9 and OSC 777. */
export function onNotification({ parser }: Xterm, listener: (notification: TerminalNotification) => void): void {
  let recent: number[] = [];

  function pass(heading: string, message: string): void {
    const [title, body] = [plainLine(heading, MAX_TITLE_CHARS), plainLine(message, MAX_BODY_CHARS)];
    const now = performance.now();
    recent = recent.filter((at) => now - at < WINDOW_MS);
    if (!(title || body) || recent.length >= MAX_PER_WINDOW) return;
    recent.push(now);
    listener(title ? { title, body } : { body });
  }

  parser.registerOscHandler(9, (data) => {
    if (!CONEMU_COMMAND.test(data)) pass("", data);
    return true;
  });
  parser.registerOscHandler(777, (data) => {
    const [, title, body = ""] = /^notify;([^;]*)(?:;(.*))?/s.exec(data) ?? [];
    if (title !== undefined) pass(title, body);
    return true;
  });
}
