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
