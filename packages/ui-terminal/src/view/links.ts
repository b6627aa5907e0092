import { unlessThrown } from "@pstdio/plumbing/errors";
import { WebLinksAddon } from "@xterm/addon-web-links";
import type { Terminal as Xterm } from "@xterm/xterm";
import { fileLinksAt } from "./file-links.ts";
import type { TerminalAppearance } from "./options.ts";

/** A click opens a link only after this delay, so that a double click can select the link instead. */
const DOUBLE_CLICK_MS = 350;

function webAddress(text: string): string | undefined {
  const url = unlessThrown(() => new URL(text));
  return url?.protocol === "http:" || url?.protocol === "https:" ? url.href : undefined;
}

/** Makes `http(s)` addresses clickable, in plain text or marked with OSC 8, and paths too while there is an `onFileLink`. */
export function makeLinks(
  xterm: Xterm,
  options: () => TerminalAppearance,
  cwdAt: (line: number) => string | undefined,
): void {
  let opening: ReturnType<typeof setTimeout> | undefined;
  xterm.element?.addEventListener("mousedown", ({ detail }) => detail > 1 && clearTimeout(opening), { capture: true });

  function afterClick({ button, detail }: MouseEvent, open: () => void): void {
    // xterm also calls this for a right click, and for a drag that selects part of a link.
    if (button !== 0 || detail > 1 || xterm.hasSelection()) return;
    opening = setTimeout(() => xterm.element?.isConnected && open(), DOUBLE_CLICK_MS);
  }

  function openAddress(url: string): void {
    const { onLink } = options();
    if (onLink) onLink(url);
    else xterm.element?.ownerDocument.defaultView?.open(url, "_blank", "noopener,noreferrer");
  }

  const activate = (event: MouseEvent, text: string): void => {
    const url = webAddress(text);
    if (url) afterClick(event, () => openAddress(url));
  };
  // A link's label can say anything, so the tooltip says where it leads.
  const hover = (_: MouseEvent, text: string): void => xterm.element?.setAttribute("title", webAddress(text) ?? "");
  const leave = (): void => xterm.element?.removeAttribute("title");
  xterm.options.linkHandler = { activate, hover, leave };
  xterm.loadAddon(new WebLinksAddon(activate, { hover, leave }));

  xterm.registerLinkProvider({
    provideLinks(row, give) {
      if (!options().onFileLink) return give(undefined);
      const cwd = cwdAt(row - 1);
      give(
        fileLinksAt(xterm, row - 1, (event, link) => afterClick(event, () => options().onFileLink?.({ ...link, cwd }))),
      );
    },
  });
}
