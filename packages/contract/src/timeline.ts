/** Who acted on a session. */
export interface Actor {
  /** The app of the guest that acted. For an operator it is the operator's own, whoever owns the session. */
  appId: string;
  /** Whether the input came from a view or an attached terminal. This is the guest's own claim. */
  person: boolean;
  /** Present if the guest held the `operator` capability. The host sets it. */
  operator?: true;
}

/** One action on a driven session. */
export interface TimelineEntry {
  /**
   * - `"run"`, `"submit"`, `"answer"`: a call of `run`, `submit` or `answerPrompt` that sent something.
   * - `"input"`: a line or a burst of other input, such as keys, a paste or clicks.
   * - `"command"`: such a line that a shell then ran.
   * - `"resize"`, `"signal"`: a new size, and a call of `signal` or `kill`.
   * - `"approval"`: the user was asked, and let the session's program start.
   */
  kind: "run" | "submit" | "input" | "answer" | "command" | "resize" | "signal" | "approval";
  /** Who did it. For an approval, it is the app that asked. */
  by: Actor;
  /** When it began, in epoch milliseconds. */
  at: number;
  /** The offset in the output at which it began. */
  seq: number;
  /**
   * What the screen showed of the input, or the option chosen, cut to 1,000 characters. Input that was hidden or masked
   * has none. It is like `"80x24"` for a resize, the name of a signal, and the command line of an approval.
   */
  text?: string;
  /** The status of a shell's command, once that has ended. */
  exitCode?: number;
  /** The offset in the output at which a shell's command ended. */
  endSeq?: number;
}

/** One page of a session's timeline. */
export interface TimelinePage {
  /** The entries, oldest first. */
  entries: TimelineEntry[];
  /** Present if more follows. Pass it as `since` to read the next page. */
  next?: number;
  /** Present if entries before or among these are no longer stored, because of a cap or damage. */
  truncated?: true;
}

/** A call of `exec`, or a program that was refused. Its variables, input and output are never recorded. */
export interface ExecRecord {
  /** The app that asked. */
  appId: string;
  /** When it started or was refused, in epoch milliseconds. */
  at: number;
  /** The command line, cut to 4,096 characters. The app wrote it, so show it as plain text. */
  command: string;
  /** The folder that was asked for, or `null` for the host's default. */
  cwd: string | null;
  /** How it ended. `"started"` means that it is still running, or that its host died first. */
  outcome: "started" | "exited" | "denied" | "timed-out" | "cancelled" | "failed";
  /** The exit code, if it exited with one. */
  exitCode?: number;
}
