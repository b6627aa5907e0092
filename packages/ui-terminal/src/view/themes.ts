import type { ITheme } from "@xterm/xterm";
import { colourSchemeAt } from "./colour-scheme.ts";

/**
 * The name of a built-in theme, or an xterm theme. To change a built-in one, spread `darkTerminalTheme` or
 * `lightTerminalTheme`.
 */
export type TerminalTheme = "light" | "dark" | "auto" | ITheme;

/** The colours of `theme="dark"`, the default. */
export const darkTerminalTheme: Readonly<ITheme> = {
  background: "#14171c",
  foreground: "#dce1e8",
  cursor: "#dce1e8",
  cursorAccent: "#14171c",
  selectionBackground: "#35507a",
  black: "#2b313b",
  red: "#f2706d",
  green: "#72c983",
  yellow: "#e3bd62",
  blue: "#6caaf5",
  magenta: "#cb92f0",
  cyan: "#5cc8d1",
  white: "#c3cad4",
  brightBlack: "#7f8998",
  brightRed: "#ff9794",
  brightGreen: "#98e3a6",
  brightYellow: "#f5d78c",
  brightBlue: "#98c5ff",
  brightMagenta: "#e0b5fc",
  brightCyan: "#8be1e8",
  brightWhite: "#f7f9fb",
};

/** The colours of `theme="light"`. Its whites are greys, so that text meant for a dark terminal stays readable. */
export const lightTerminalTheme: Readonly<ITheme> = {
  background: "#fcfcfd",
  foreground: "#22272f",
  cursor: "#22272f",
  cursorAccent: "#fcfcfd",
  selectionBackground: "#c2dafa",
  black: "#22272f",
  red: "#c22a2f",
  green: "#1b7535",
  yellow: "#856000",
  blue: "#1a5fc7",
  magenta: "#8b3cba",
  cyan: "#0c727e",
  white: "#69727f",
  brightBlack: "#59626f",
  brightRed: "#d63a3e",
  brightGreen: "#22853f",
  brightYellow: "#986e00",
  brightBlue: "#2a70dc",
  brightMagenta: "#9d4ecd",
  brightCyan: "#12818e",
  brightWhite: "#858e9b",
};

/**
 * The xterm theme that a `theme` option stands for. An xterm theme is returned as it is, and `"auto"` goes by the
 * colour scheme that `element`, or else the page, has now.
 */
export function resolveTerminalTheme(theme: TerminalTheme = "dark", element?: Element): ITheme {
  if (theme === "auto") return resolveTerminalTheme(colourSchemeAt(element));
  if (theme === "dark") return darkTerminalTheme;
  if (theme === "light") return lightTerminalTheme;
  if (typeof theme === "object") return theme;
  throw new TypeError(`theme must be "light", "dark", "auto" or an xterm theme, got ${JSON.stringify(theme)}`);
}
