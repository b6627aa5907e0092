// These types repeat the schemas, because a type that is inferred from a schema loses its members' comments.
// `test/public-types.ts` keeps the two in step.

/** What a person would see on a session's terminal. */
export type Screen = {
  /** The text of each row, from the top, without trailing blanks. There are always exactly `rows` of them. */
  lines: string[];
  /** Where the cursor is. */
  cursor: {
    /** The column, counted from 0. */
    x: number;
    /** The row, counted from 0. */
    y: number;
  };
  /** The width, in columns. */
  cols: number;
  /** The height, in rows. */
  rows: number;
  /** Up to 1,000 lines that have scrolled off the top, oldest first. Present if you asked for `scrollback: true`. */
  scrollback?: string[] | undefined;
  /** Each row as runs of text in one style. Present if you asked for `styles: true`. */
  spans?: Span[][] | undefined;
  /**
   * Present on a past screen if some of the output before it is no longer stored. It lacks whatever that output drew,
   * so it may differ from what was shown.
   */
  gap?:
    | {
        /** The offset at which the missing output began. */
        from: number;
        /** The offset at which the stored output carries on. */
        to: number;
      }
    | undefined;
};

/** A run of text in one style, within one row of a screen. An attribute that is not set is absent. */
export type Span = {
  /** The column in which the text starts, counted from 0. */
  x: number;
  /** The characters of the run. A wide character takes two columns. */
  text: string;
  /** The colour of the text: an index into the palette of 256, or `"#rrggbb"`. It is absent for the default colour. */
  fg?: string | number | undefined;
  /** The colour of the background, in the same form as `fg`. */
  bg?: string | number | undefined;
  /** Whether the text is bold. */
  bold?: boolean | undefined;
  /** Whether the text is faint. */
  dim?: boolean | undefined;
  /** Whether the text is italic. */
  italic?: boolean | undefined;
  /** Whether the text is underlined. */
  underline?: boolean | undefined;
  /** Whether `fg` and `bg` are shown swapped, as many programs do to highlight a selection. */
  inverse?: boolean | undefined;
};

/** A menu that a program is showing, as `getPrompt` reads it from the screen. */
export type Prompt = {
  /** The question that the menu asks, such as `"Proceed?"`. */
  question: string;
  /** The options that are on the screen, without their numbers. A `[y/N]` question has `"Yes"` and `"No"`. */
  options: string[];
  /** The index of the highlighted option, or `null` if none is highlighted. */
  selected: number | null;
  /** Everything that the dialog says above its options, as far as it is on the screen. */
  text: string;
  /** For a list of tick boxes, the indexes of the ticked options. Other menus do not have it. */
  checked?: number[];
  /** Whether a part of `text` may be missing, because the screen or the program has cut it. */
  truncated?: boolean;
};

/** The terminal modes that a program has set. */
export type Modes = {
  /** Whether the program wants pastes marked, so that it takes several lines as one piece of input. */
  bracketedPaste: boolean;
  /** Whether the arrow keys send `ESC O A` and so on, in place of `ESC [ A`. */
  applicationCursorKeys: boolean;
  /** Whether the program is on the alternate screen, as full-screen programs such as vim are. */
  alternateScreen: boolean;
};

/** What a program is doing, as `onStateChange` reports it. */
export type SessionState = {
  /** The same as `waiting !== true`, so it is also `true` when the host cannot tell. */
  busy: boolean;
  /** The name of the program that has the terminal, such as `"vim"`, or `null` if that is not known. */
  foregroundProcess: string | null;
  /** The name of a stopped or background job of a waiting shell. It is not known over SSH, in a pod or on Windows. */
  backgroundJob?: string | undefined;
  /** In those places, it is `true` if a waiting Bash, Zsh or fish has itself said that it has no such job. */
  hasNoJobs?: boolean | undefined;
  /** Whether the program is waiting for input. It is `"unsupported"` when the host cannot tell. */
  waiting: boolean | "unsupported";
  /** What a waiting program is asking for, where that is known. A `"secret"` is a line that is not echoed. */
  wants?: "text" | "choice" | "secret" | undefined;
  /**
   * `"prompt"` if a shell, a REPL or an agent is idle at its own prompt, and `"question"` if the program is held up until
   * somebody answers. It is absent for a full-screen program that asks nothing, such as an editor.
   */
  waitsAt?: "prompt" | "question" | undefined;
  /** What the program last reported about itself. Any program can print a report, so trust it no more than output. */
  status?: ProgramStatus | undefined;
  /** The latest notification that the program has asked for, with OSC 9 or 777. Show it as plain text. */
  notification?:
    | {
        /** How many the session has had, so that a repeat can be told from the one before. */
        count: number;
        /** Its heading, which only OSC 777 has. */
        title?: string | undefined;
        /** Its text. */
        body: string;
      }
    | undefined;
};

/** What a program has reported about itself through the Program Status Protocol (OSC 7501). */
export type ProgramStatus = {
  /** What the program says that it is doing. Every state but `"working"` counts as waiting for input. */
  state: "idle" | "working" | "blocked" | "done" | "error";
  /** What a `"blocked"` program needs from the user. */
  kind?: "permission" | "question" | "auth" | undefined;
  /** The program's own description of its state. Show it as plain text. */
  message?: string | undefined;
  /** How far the work has got, from 0 to 100. */
  progress?: number | undefined;
};

/** What the host makes of a program, and why, as `explain` gives it. */
export type Explanation = {
  /** What the program is doing. Only a coding agent is ever `"starting"`. */
  phase: "starting" | "working" | "waiting" | "unknown" | "ended";
  /**
   * The evidence that decided the phase, or `null` if there is none: unread input, a status report, a shell's marks, a
   * busy hint, an agent's box, a profile's prompt, the kernel, or the screen's shape.
   */
  evidence: "ownInput" | "report" | "marks" | "hint" | "agent" | "prompt" | "kernel" | "shape" | null;
  /** The name of the foreground program's profile, or `null` if it has none. */
  profile: string | null;
  /** The same in one sentence. */
  text: string;
};

/** A `spawn` session, live or ended, as `listSessions` gives it. */
export type SessionInfo = {
  /** The id that `reattachSession`, `killSession` and the other methods take. */
  id: string;
  /** The label that `spawn` was given. */
  name?: string | undefined;
  /** The program and its arguments, quoted as for a POSIX shell and cut at 4,096 characters. */
  command: string;
  /**
   * The folder in which the program started, or `null` for the host's default. In `onSessions`, a shell has the folder
   * that it is in now.
   */
  cwd: string | null;
  /** The app that owns the session. Only an operator sees the sessions of other apps. */
  appId: string;
  /** When the session started, in epoch milliseconds. */
  createdAt: number;
  /** When the program last printed something or ended, in epoch milliseconds. */
  lastActiveAt: number;
  /** Whether the program is running and this guest can reattach to it. */
  live: boolean;
  /** `true` if the program is still running, but in another host or on another device, out of this guest's reach. */
  elsewhere?: boolean | undefined;
  /** `true` for a temporary shell, and for a session that was started with `inMemory`. */
  inMemory?: boolean | undefined;
  /** `true` if the host ended the program, as `kill` does. `exit` says only how the program took the signal. */
  killed?: boolean | undefined;
  /** How the program ended. It is absent while the program runs, and if its host died first. */
  exit?:
    | {
        /** The exit code, or `null` if a signal ended the program or the code is not known. */
        code: number | null;
        /** The name of the signal that ended the program, such as `"SIGHUP"`, or `null`. */
        signal: string | null;
      }
    | undefined;
};

/** An episode of runaway output: the program is stuck repeating itself, or has lapsed into incoherent text. */
export interface DegenerateInfo {
  /**
   * - `"repeated-token"`: a word or a phrase, over and over.
   * - `"repeated-line"`: a line or a block of lines, over and over.
   * - `"gibberish"`: text that keeps changing among three or more scripts in the middle of a sentence.
   */
  kind: "repeated-token" | "repeated-line" | "gibberish";
  /** One round of the loop, or a sample of the gibberish, with no escape sequences. */
  pattern: string;
  /** How many rounds of the loop had been seen when it was noticed. It is 1 for gibberish. */
  count: number;
}

/**
 * A shell's report on its commands. The host has checked that it comes from the shell, so a program cannot forge it.
 */
export type CommandMark =
  | {
      /** A command is starting. */
      type: "start";
    }
  | {
      /** The shell is at its prompt, so the command before it has ended. */
      type: "end";
      /** The shell's exit code for that command. */
      exitCode: number;
    }
  | {
      /** The shell is in a new folder. */
      type: "folder";
      /** The path of that folder. */
      cwd: string;
    };

/** A shell's commands, as a view that joins late gets them. Lines are counted from the end of the buffer. */
export interface SavedCommands {
  /** The shell's current folder. */
  cwd?: string;
  /** The line where the latest prompt began. */
  prompt?: number;
  /** Each command, oldest first: its folder, the lines where it was typed and where its output began, and its end. */
  commands: { cwd?: string; typed: number; start: number; end?: { line: number; x: number; exitCode: number } }[];
}
