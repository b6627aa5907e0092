/**
 * Something that a guest may do.
 * - `"system.console"`: open consoles, which are the raw streams of a device. This gives a shell without asking.
 * - `"terminal.session"`: open the sessions of a webview's bridge. This too gives a shell without asking.
 * - `"terminal"`: use `exec` and `spawn`. The user approves each command until its program is allowed.
 * - `"terminal.watch"`: in place of `"terminal"`, list, view and read the app's `spawn` sessions, and do nothing else.
 * - `"background"`: keep `spawn` sessions running after the host quits. It needs a `stateDir` and the local PTY.
 * - `"operator"`: act as the user, by answering every app's approvals and controlling every app's sessions. Never grant
 *   it to an app's frame or to an agent.
 */
export type Capability =
  "system.console" | "terminal.session" | "terminal" | "terminal.watch" | "background" | "operator";

/** Who a guest is and what it may do. The host decides this; a guest has no say in it. */
export interface Grant {
  /** The app that the guest belongs to. Guests with the same id share their `spawn` sessions and allowed words. */
  appId: string;
  /** The name that the user knows the app by, for approvals. The default is `appId`. */
  appName?: string;
  /** What the guest may do. The host checks this on every call, and rejects anything else with `denied`. */
  capabilities: readonly Capability[];
  /**
   * The command words that run without asking, such as `"git"`. Show them to the user when the app is installed.
   *
   * Words match exactly, so `git` covers neither `gitk` nor `./git`. Allowing a shell, an interpreter or even `git`
   * allows everything that it can run.
   */
  terminalCommandPrefixes?: readonly string[];
  /** Set this if nobody is there to ask. Only `terminalCommandPrefixes` then run, and the rest is `denied` at once. */
  headless?: boolean;
}

/**
 * The user's answer to an approval.
 * - `"once"`: the command runs as written.
 * - `"always"`: the command runs, and the request's `word` is allowed from now on, for that app on that device.
 * - `"deny"`: nothing starts, and the app's call resolves `null`.
 */
export type ApprovalAnswer = "once" | "always" | "deny";

/** A command that is waiting for the user's approval, as the app that asked sees it. */
export interface PendingApproval {
  /** The id that an operator passes to `approvals.answer`. */
  id: string;
  /** The app that wants to run the command. */
  appId: string;
  /** The grant's `appName`, or else its `appId`. */
  appName: string;
  /** The capability under which the app is asking. */
  capability: "terminal";
  /** The whole command. The app wrote it, so show it as plain text and never as markup. */
  what: string;
  /** A sentence that says why the user is asked. */
  why: string;
  /** When the app asked, in epoch milliseconds. With no answer, the command is denied five minutes later. */
  since: number;
}

/** A command that is waiting for approval, as the user sees it. Show `appName`, `command` and `cwd` as plain text. */
export interface ApprovalRequest extends PendingApproval {
  /**
   * The command line as it was written, or a program and its arguments, after any variables. Arguments and variables
   * are quoted as for a POSIX shell. If the command has input, a last line gives its size and its start.
   */
  command: string;
  /** The folder that the command would run in, or `null` for the host's default. */
  cwd: string | null;
  /**
   * The command word that `"always"` would allow. If it is `null`, nothing would be stored, so do not offer that
   * answer.
   */
  word: string | null;
}

/**
 * Asks the user whether a command may run. Any answer but `"once"` or `"always"` denies it, and so does a throw.
 *
 * `signal` fires when the answer is no longer needed, so that you can take the question down. That happens after five
 * minutes, when an operator answers first, when another `"always"` covers the command, and when the app aborts,
 * disconnects or loses its capability or its device.
 */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalAnswer>;
