import type { Exit } from "@pstdio/contract";
import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import type { TerminalHandle } from "@pstdio/sdk/terminal";
import type { TerminalRequest } from "../session/request.ts";
import type { TerminalTheme } from "./themes.ts";

export interface TerminalAppearance {
  /** `"dark"` by default. */
  theme?: TerminalTheme;
  /** A CSS list of monospace fonts. */
  fontFamily?: string;
  /** In pixels; 13 by default. */
  fontSize?: number;
  /** Sends the program nothing: no keys, no pastes and no answers to its queries. */
  readOnly?: boolean;
  /** Lets screen readers read the output, at some cost in speed. Notices are announced either way. */
  screenReaderMode?: boolean;
  /** `"auto"`, the default, is WebGL on a graphics card and the DOM elsewhere. WebGL falls back to the DOM. */
  renderer?: "auto" | "dom" | "webgl";
  /** Gets a clicked `http(s)` link in place of a new tab, which a sandboxed frame cannot open. A program chose it. */
  onLink?(url: string): void;
  /** Return `true` for a key that the page should get and the program should not, such as an editor's Ctrl-P. */
  passKeys?(event: KeyboardEvent): boolean;
}

/** The options that can change while a session runs. */
export interface TerminalViewSettings extends TerminalAppearance {
  /** Whether removing the view kills a bridge's session or a server's shell; true by default. A `session` is never killed. */
  killOnUnmount?: boolean;
  onSessionOpen?(id: string): void;
  /** Called once, when the last output is on the screen. After a lost connection both fields are `null`. */
  onSessionExit?(exit: Exit): void;
  /** The foreground program's name, or a title that it set. A program chooses this text, so do not trust it. */
  onTitleChange?(title: string): void;
  /** A failure to open, refused input or a lost connection. The view shows it too. */
  onError?(error: { message: string }): void;
}

/** Where a pstdio server is. */
export interface ServerAddress {
  /** Its origin; the page's own by default. */
  url?: string | URL;
  /** Its route; `/v1/terminal` by default. */
  path?: string;
  /** A server that uses `authorize` needs none. */
  token?: string;
}

export interface TerminalViewOptions extends TerminalViewSettings {
  /** A server to open a shell on, in place of `bridge`. */
  server?: ServerAddress | null;
  /** Where a new session comes from. With `null` the view stays empty. */
  bridge?: TerminalSessionBridge | null;
  /** A `spawn` handle to show, in place of `bridge`. With `null` the view stays empty. */
  session?: TerminalHandle | null;
  request?: TerminalRequest;
  /** Whether the view takes the keyboard when it appears; true by default. */
  autoFocus?: boolean;
}

export interface FindOptions {
  backwards?: boolean;
  caseSensitive?: boolean;
}
