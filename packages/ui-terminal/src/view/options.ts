import type { Exit } from "@pstdio/contract";
import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import type { TerminalHandle } from "@pstdio/sdk/terminal";
import type { TerminalRequest } from "../session/request.ts";
import type { TerminalTheme } from "./themes.ts";

export interface FileLink {
  path: string;
  line?: number;
  column?: number;
  /** The shell's folder when the path was printed, if that is known. */
  cwd?: string;
}

/** `output` is as much as the view still holds. */
export type ShellCommand = { cwd?: string } & ({ phase: "start" } | { phase: "end"; exitCode: number; output: string });

/** The options of every view. */
export interface TerminalAppearance {
  /** `"dark"` by default. */
  theme?: TerminalTheme;
  /** A CSS list of monospace fonts. */
  fontFamily?: string;
  /** In pixels; 13 by default. */
  fontSize?: number;
  /** A multiple of the font's own; 1 by default. */
  lineHeight?: number;
  /** Lines kept above the screen; 1,000 by default. */
  scrollback?: number;
  /** `"block"` by default. A program can ask for another. */
  cursorStyle?: "block" | "underline" | "bar";
  cursorBlink?: boolean;
  /** Text is made lighter or darker until it has this contrast; 4.5 by default. With 1 every colour is exact. */
  minimumContrastRatio?: number;
  /** What the bell does, besides calling `onBell`; `"none"` by default. */
  bell?: "none" | "flash";
  /** Asks before a paste of several lines, if the program would run each line at once. */
  confirmPaste?: boolean;
  /** Leaves a `session` at its own size, and sends it no click or wheel, until the person types into it. */
  watch?: boolean;
  /** Sends the program nothing: no keys, no pastes and no answers to its queries. */
  readOnly?: boolean;
  /** Lets screen readers read the output, at some cost in speed. Notices are announced either way. */
  screenReaderMode?: boolean;
  /** `"auto"`, the default, is WebGL on a graphics card and the DOM elsewhere. WebGL falls back to the DOM. */
  renderer?: "auto" | "dom" | "webgl";
  /** Gets a clicked `http(s)` link in place of a new tab, which a sandboxed frame cannot open. A program chose it. */
  onLink?(url: string): void;
  /** Makes paths such as `src/a.ts:12` clickable. A program chose them, and they may not exist. */
  onFileLink?(link: FileLink): void;
  /** Hears each command of a shell as it starts, and as it ends. */
  onCommand?(command: ShellCommand): void;
  /** Hears a shell's folder, and each change of it. */
  onCwdChange?(cwd: string): void;
  onBell?(): void;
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
  /** A server that uses `authorize` needs none. A function is asked at each connection, for a token that expires. */
  token?: string | (() => string);
}

export interface TerminalViewOptions extends TerminalViewSettings {
  /** A server to open a shell on, in place of `bridge`. */
  server?: ServerAddress | null;
  /** Where a new session comes from. With `null` the view stays empty. */
  bridge?: TerminalSessionBridge | null;
  /** A `spawn` handle to show, in place of `bridge`. With `null` the view stays empty. */
  session?: TerminalHandle | Pick<TerminalHandle, "id" | "view"> | null;
  request?: TerminalRequest;
  /** Whether the view takes the keyboard when it appears; true by default. */
  autoFocus?: boolean;
}

export interface FindOptions {
  backwards?: boolean;
  caseSensitive?: boolean;
}

export interface WantedShell {
  server: ServerAddress;
  request: TerminalRequest | undefined;
  /** Tells this view from the page's others. */
  slot: string;
}
