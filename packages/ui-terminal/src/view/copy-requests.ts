import { COPY_OSC } from "@pstdio/terminal-rules/screen";
import type { Terminal as Xterm } from "@xterm/xterm";

/** The targets, which tmux leaves empty, and then base64. A request to read (`?`) or to clear does not match. */
const COPY_REQUEST = /^[cpqs0-7]{0,12};(?=[\w+/])/;

/**
 * Hears programs ask to copy with OSC 52. Nothing here ever answers, so no program can read the clipboard. While the
 * listener is not `ready`, only the latest request is kept.
 */
export function onCopyRequest(xterm: Xterm, ready: Promise<unknown>, listener: (base64: string) => void): void {
  let latest = "";
  xterm.parser.registerOscHandler(COPY_OSC, (data) => {
    const targets = COPY_REQUEST.exec(data)?.[0];
    if (!targets) return true;
    if (!latest) {
      void ready.then(() => {
        listener(latest);
        latest = "";
      });
    }
    latest = data.slice(targets.length);
    return true;
  });
}
