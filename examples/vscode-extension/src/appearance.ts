import type { TerminalViewSettings } from "@pstdio/ui/dom";

const COLOURS = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];

/** The editor's colours and font, which it gives a webview as CSS variables. */
export function editorAppearance(): TerminalViewSettings {
  const style = getComputedStyle(document.documentElement);
  const read = (name: string): string | undefined => style.getPropertyValue(`--vscode-${name}`).trim() || undefined;
  const palette = COLOURS.flatMap((colour) => [
    [colour.toLowerCase(), read(`terminal-ansi${colour}`)],
    [`bright${colour}`, read(`terminal-ansiBright${colour}`)],
  ]);
  const foreground = read("terminal-foreground") ?? read("editor-foreground");
  return {
    theme: {
      ...Object.fromEntries(palette),
      foreground,
      background: read("editor-background"),
      cursor: read("terminalCursor-foreground") ?? foreground,
      cursorAccent: read("editor-background"),
      selectionBackground: read("terminal-selectionBackground"),
    },
    fontFamily: read("editor-font-family"),
    fontSize: Number.parseFloat(read("editor-font-size") ?? "13"),
  };
}
