import { WebLinksAddon } from "@xterm/addon-web-links";
import type { Terminal as Xterm } from "@xterm/xterm";

function webAddress(text: string): string | undefined {
  try {
    const { protocol, href } = new URL(text);
    return protocol === "http:" || protocol === "https:" ? href : undefined;
  } catch {
    return undefined;
  }
}

/** Makes `http(s)` addresses clickable, both those in plain text and those that a program marks with OSC 8. */
export function linkWebAddresses(xterm: Xterm, open: (url: string) => void): void {
  const activate = (event: MouseEvent, text: string): void => {
    const url = webAddress(text);
    // xterm also reports a right click, and a drag that selects part of a link.
    if (url && event.button === 0 && !xterm.hasSelection()) open(url);
  };
  // A link's label can say anything, so the tooltip says where it leads.
  const hover = (_: MouseEvent, text: string): void => xterm.element?.setAttribute("title", webAddress(text) ?? "");
  const leave = (): void => xterm.element?.removeAttribute("title");
  xterm.options.linkHandler = { activate, hover, leave };
  xterm.loadAddon(new WebLinksAddon(activate, { hover, leave }));
}
