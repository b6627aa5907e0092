/** Something that a guest may do. */
export type Capability = "system.console" | "terminal.session" | "terminal" | "background" | "operator";

/** Who a guest is and what it may do. The host decides this; a guest has no say in it. */
export interface Grant {
  appId: string;
  /** The name that a person knows the app by. */
  appName?: string;
  capabilities: readonly Capability[];
  /** First words of commands that were approved at install, and so run without asking. */
  terminalCommandPrefixes?: readonly string[];
  /** Nobody is there to ask, so only the declared prefixes run. */
  headless?: boolean;
}

/** `"always"` also allows the request's `word` from now on, for that app on that device. */
export type ApprovalAnswer = "once" | "always" | "deny";

/** A prompt that an app is waiting on. */
export interface PendingApproval {
  id: string;
  appId: string;
  /** The grant's `appName`, or else its `appId`. */
  appName: string;
  capability: "terminal";
  /** The whole command. It is the app's text: show it as text. */
  what: string;
  /** A sentence that says why the user is asked. */
  why: string;
  /** When it was asked, in epoch milliseconds. */
  since: number;
}

/** A prompt as the user sees it. */
export interface ApprovalRequest extends PendingApproval {
  /** The line as written, or a program with its variables and arguments quoted as for a POSIX shell. */
  command: string;
  /** The folder that it would run in, or `null` for the host's default. */
  cwd: string | null;
  /** What `"always"` would allow, or `null` if it would store nothing and so should not be offered. */
  word: string | null;
}

/** Asks the user. `signal` fires when the prompt ends without this answer, so that it can be taken down. */
export type Approver = (request: ApprovalRequest, signal: AbortSignal) => Promise<ApprovalAnswer>;
