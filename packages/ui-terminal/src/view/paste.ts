import { disarmPaste } from "@pstdio/contract/internal";
import type { Terminal as Xterm } from "@xterm/xterm";

/** Takes each paste before xterm, which would pass on a sequence that ends the brackets. */
export function disarmPastes(xterm: Xterm): void {
  const onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const text = event.clipboardData?.getData("text/plain");
    if (text) xterm.paste(disarmPaste(text));
  };
  xterm.element?.addEventListener("paste", onPaste, { capture: true });
}
