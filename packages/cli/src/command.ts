/** A `--flag`, with its line of help. */
export interface Option {
  /** What help calls its value. Without one it is a switch. */
  value?: string;
  short?: string;
  help: string;
}

/** A command line, checked against the command's options. */
export interface Invocation {
  /** The value of each option that takes one and was given. */
  values: Record<string, string | undefined>;
  switches: ReadonlySet<string>;
  /** An absolute path, which may not exist yet. */
  stateDir: string;
}

/** A subcommand of `pstdio-term`. It fails by throwing an error whose message is fit to show. */
export interface Command {
  summary: string;
  options: Record<string, Option>;
  run(invocation: Invocation): Promise<void>;
}

/** The command line itself is wrong, so nothing was tried. */
export class UsageError extends Error {}
