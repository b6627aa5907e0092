/** The result of `exec`. A command that fails, times out or is cancelled still gives one. */
export interface ExecResult {
  /** stdout and stderr in the order written, read as UTF-8, with line endings untouched. */
  output: string;
  /** With `stderr: "separate"`, the command's stderr, which `output` then leaves out. */
  stderr?: string;
  /** The shell's exit code. It is `null` after a timeout or a cancellation, and when a signal ended the shell. */
  exitCode: number | null;
  /** Whether `timeoutMs` passed, so that the command was killed. `output` has what it printed until then. */
  timedOut: boolean;
  /** Whether the command was killed because `signal` fired, or because the guest lost its capability or its device. */
  cancelled: boolean;
  /**
   * Present if the output was over 512 KiB, or `stderr` over 128 KiB. Only its beginning and its end are kept, with a
   * line such as `[4096 bytes omitted]` between them.
   */
  truncated?: true;
}
