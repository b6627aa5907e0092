import type { Exit } from "@pstdio/contract";
import type { TerminalSessionBridge } from "@pstdio/sdk/extensions";
import type { TerminalHandle } from "@pstdio/sdk/terminal";
import type { TerminalRequest } from "../session/request.ts";
import type { TerminalTheme } from "./themes.ts";

/** A path that the user has clicked, as `onFileLink` gets it. */
export interface FileLink {
  /** The path as it was printed. It may be relative, and the file may not exist. */
  path: string;
  /** The line number that was printed with the path, if any. */
  line?: number;
  /** The column number that was printed with the path, if any. */
  column?: number;
  /** The shell's folder when the path was printed, if that is known. */
  cwd?: string;
}

/** A shell's command that has started or ended, as `onCommand` reports it. */
export type ShellCommand = {
  /** The shell's folder when the command started, if that is known. */
  cwd?: string;
} & (
  | {
      /** The command has started. */
      phase: "start";
    }
  | {
      /** The command has ended. */
      phase: "end";
      /** The status that the shell reported. */
      exitCode: number;
      /** What the command printed, or as much of it as the view still holds. */
      output: string;
      /** Set if the start of the output has left the view, so that `output` is only its end. */
      truncated?: true;
    }
);

/** A notification that a program has asked for, as `onNotify` gets it. */
export interface TerminalNotification {
  /** The title, if the program gave one. It has at most 500 characters. */
  title?: string;
  /** The message, on one line. It has at most 500 characters. */
  body: string;
}

/** The options that every view takes: how it looks, and what it does with keys, links and commands. */
export interface TerminalAppearance {
  /** `"light"`, `"dark"`, an xterm theme, or `"auto"` to follow the page's colour scheme. The default is `"dark"`. */
  theme?: TerminalTheme;
  /** A CSS list of monospace fonts. The default is the system's. */
  fontFamily?: string;
  /** The font's size in pixels. The default is 13. */
  fontSize?: number;
  /** A multiple of the font's own line height. The default is 1. */
  lineHeight?: number;
  /** How many lines are kept above the screen. The default is 10,000. */
  scrollback?: number;
  /** The cursor's shape, until a program asks for another. The default is `"block"`. */
  cursorStyle?: "block" | "underline" | "bar";
  /** Whether the cursor blinks. The default is `false`. */
  cursorBlink?: boolean;
  /** Text is made lighter or darker until it has this contrast. The default is 4.5. With 1, every colour is exact. */
  minimumContrastRatio?: number;
  /** What the bell does, besides calling `onBell`. The default is `"none"`. */
  bell?: "none" | "flash";
  /** Asks before a paste of several lines, if the program would run each line at once. The default is `true`. */
  confirmPaste?: boolean;
  /**
   * What happens when a program copies text with OSC 52, as tmux and vim do. `"ask"`, the default, shows the text with
   * a button that copies it. With `"allow"`, a view that has the focus copies at once and says so, and any other asks.
   * `"deny"` ignores it. A program can never read the clipboard.
   */
  clipboard?: "ask" | "allow" | "deny";
  /**
   * Leaves a shared session at its own size, and sends it no click or wheel, until the person types into it. The
   * default is `false`.
   */
  watch?: boolean;
  /**
   * Sends the program nothing: no keys, no pastes and no answers to its queries. It does not resize a shared session
   * either. The default is `false`.
   */
  readOnly?: boolean;
  /**
   * Lets screen readers read the output, at some cost in speed. Exits and errors are announced either way. The default
   * is `false`.
   */
  screenReaderMode?: boolean;
  /**
   * How the view draws. `"auto"`, the default, uses WebGL on a graphics card and the DOM elsewhere. `"webgl"` uses
   * WebGL even in software. At most eight views on a page use it, and a further view, or one whose context is lost,
   * uses the DOM. WebGL puts no text in the page, so give `"dom"` in tests that read the text.
   */
  renderer?: "auto" | "dom" | "webgl";
  /**
   * Called with a clicked `http(s)` link, instead of opening it in a new tab. A sandboxed frame needs this, unless it
   * has `allow-popups`. A program chose the address, so do not trust it.
   */
  onLink?(url: string): void;
  /**
   * Makes paths such as `src/a.ts:12:5` clickable, and is called with the one that was clicked. A program chose the
   * path, so do not trust it.
   */
  onFileLink?(link: FileLink): void;
  /** Called when a command starts and when it ends, in Bash, Zsh, fish and PowerShell. */
  onCommand?(command: ShellCommand): void;
  /** Called with a shell's folder, at first and on each change. */
  onCwdChange?(cwd: string): void;
  /** Called when the program rings the bell. */
  onBell?(): void;
  /**
   * Called when a program asks for a notification with OSC 9 or 777, for at most five in any five seconds. A program
   * chose the text, so do not trust it.
   */
  onNotify?(notification: TerminalNotification): void;
  /** Return `true` for a key that the page should get instead of the program, such as an editor's Ctrl+P. */
  passKeys?(event: KeyboardEvent): boolean;
}

/** The options that can change while a session runs. */
export interface TerminalViewSettings extends TerminalAppearance {
  /**
   * Whether removing the view kills the session that it started, even one that is still opening. The default is `true`.
   * A `session` that you passed in is never killed.
   */
  killOnUnmount?: boolean;
  /** Called with the session's id once it has opened. */
  onSessionOpen?(id: string): void;
  /** Called once, when the last output is on the screen. After a lost connection both fields are `null`. */
  onSessionExit?(exit: Exit): void;
  /**
   * Called with a title that the program has set, and for a bridge's session also with the name of the foreground
   * program. A program chooses this text, so do not trust it.
   */
  onTitleChange?(title: string): void;
  /** Called when the session cannot open, input is refused or the connection is lost. The view shows the error too. */
  onError?(error: { message: string }): void;
}

/** Where a pstdio server is. */
export interface ServerAddress {
  /** The server's origin. The default is the page's own. */
  url?: string | URL;
  /** The route of the server's WebSocket. The default is `/v1/terminal`. */
  path?: string;
  /**
   * The server's token. A server that uses `authorize`, as with a cookie, needs none. For a token that expires, give a
   * function, which is called for each connection.
   */
  token?: string | (() => string);
}

/** The options of `createTerminalView`. Give one of `server`, `bridge` and `session`. */
export interface TerminalViewOptions extends TerminalViewSettings {
  /** A server to open a shell on, as `connectTerminal` does. `{}` is the server of the page. */
  server?: ServerAddress | null;
  /** A bridge to open a new session on. With `null` the view stays empty. */
  bridge?: TerminalSessionBridge | null;
  /** A `spawn` handle to show. Any number of views can show one session. With `null` the view stays empty. */
  session?: TerminalHandle | Pick<TerminalHandle, "id" | "view"> | null;
  /** What to start on the `server` or `bridge`. The default is the user's shell. */
  request?: TerminalRequest;
  /** Whether the view takes the keyboard when it appears. The default is `true`. */
  autoFocus?: boolean;
}

/** The options of a view's `find`. */
export interface FindOptions {
  /** Goes to the previous match instead of the next. */
  backwards?: boolean;
  /** Makes case matter. By default it does not. */
  caseSensitive?: boolean;
}
