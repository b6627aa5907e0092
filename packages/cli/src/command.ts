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
  /** Every value of each option, for one that may be repeated. */
  lists: Record<string, string[] | undefined>;
  /** The arguments that are not options. */
  operands: string[];
  /** An absolute path, which may not exist yet. */
  stateDir: string;
}

/** A subcommand of `pstdio-term`. It fails by throwing an error whose message is fit to show. */
export interface Command {
  /** As help shows them: `<needed>`, `[optional]`, and `...` after a last one that may be repeated. */
  operands?: string[];
  /** From the first operand on, the line is another program's, options and all. */
  takesCommandLine?: boolean;
  options: Record<string, Option>;
  /** It may resolve an exit code other than 0, to pass on that of a program. */
  run(invocation: Invocation): Promise<unknown>;
}

/** `timeout` is that of timeout(1), which scripts already know. */
export const EXIT = { done: 0, failed: 1, usage: 2, noSession: 3, ended: 4, wantsInput: 5, timeout: 124 };

/** A failure with an exit code of its own. */
export class CommandError extends Error {
  readonly exitCode: number;

  constructor(exitCode: number, message: string) {
    super(message);
    this.exitCode = exitCode;
  }
}

/** The command line itself is wrong. */
export class UsageError extends CommandError {
  constructor(message: string) {
    super(EXIT.usage, message);
  }
}
