/** How a command went. */
export interface ExecResult {
  /** stdout and stderr in the order written, with line endings untouched. */
  output: string;
  /** `null` after a timeout or an abort, and when a signal ended the command. */
  exitCode: number | null;
  timedOut: boolean;
  cancelled: boolean;
  /** Present when the output was too long, so that only its beginning and its end were kept. */
  truncated?: true;
}
