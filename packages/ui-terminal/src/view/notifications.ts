import { onNotification } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";
import type { TerminalNotification } from "./options.ts";

/** More than this in one window is a flood, which nobody could read. */
const MAX_PER_WINDOW = 5;
const WINDOW_MS = 5000;

/** Passes on a program's notifications, and drops the excess of a flood. */
export function passNotifications(xterm: Xterm, listener: (notification: TerminalNotification) => void): void {
  let recent: number[] = [];
  onNotification(xterm.parser, (notification) => {
    const now = performance.now();
    recent = recent.filter((at) => now - at < WINDOW_MS);
    if (recent.length >= MAX_PER_WINDOW) return;
    recent.push(now);
    listener(notification);
  });
}
