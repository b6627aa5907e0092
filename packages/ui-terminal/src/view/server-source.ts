import type { TerminalViewSettings } from "./options.ts";
import type { ServerShell, WantedShell } from "./server-shell.ts";
import type { ShownSession, Surface } from "./surface.ts";

/** How much typing is kept for the shell while it starts. */
const MAX_EARLY_CHARS = 4096;

/** Shows a shell on a server. It imports the code for that on demand, since a view over a bridge needs none of it. */
export function showServerShell(
  surface: Surface,
  wanted: WantedShell,
  settings: () => TerminalViewSettings,
): ShownSession {
  let shell: ServerShell | undefined;
  let isReleased = false;
  let early = "";
  const typing = surface.xterm.onData((text) => {
    if (early.length < MAX_EARLY_CHARS) early += text;
  });
  function takeEarlyKeys(): string {
    const keys = early;
    typing.dispose();
    early = "";
    return keys;
  }

  surface.show("opening", "");
  const loaded = import("./server-shell.ts").then(
    ({ ServerShell }) => {
      // StrictMode has removed its first view by now, so that view never gets to kill a remembered shell.
      if (!isReleased) shell = new ServerShell(surface, wanted, settings, takeEarlyKeys);
    },
    () => {
      const message = "Part of the terminal could not be loaded. Reload the page.";
      if (isReleased) return;
      surface.show("error", message);
      settings().onError?.({ message });
    },
  );
  return {
    kill: () => loaded.then(() => shell?.kill()),
    clear: () => shell?.clear(),
    release() {
      isReleased = true;
      shell?.release();
    },
  };
}
