/**
 * What is known about a program, as plain JSON. Every string is literal text of 1 to 256 characters, and each list may
 * hold 32 of them.
 */
export type ProgramProfile = {
  /** What `explain` calls the profile, in up to 64 characters. */
  name?: string | undefined;
  /**
   * An `"agent"` waits only at its input box or a dialog, whatever its child processes do. It is sent no task before it
   * has started. A `"relay"` passes the terminal on to another machine, so that its listening proves nothing.
   */
  kind?: "agent" | "relay" | undefined;
  /** The names of the programs that the profile covers, as they come to the foreground. The default is the one spawned. */
  processes?: string[] | undefined;
  /** Text that the program shows only while it works, on the screen or in its title. */
  busyWhen?: string[] | undefined;
  /** The prompts of a REPL, with any blank before the cursor. A turn ends as soon as one is back. */
  prompts?: string[] | undefined;
  /** Whether a block of several lines runs only after an empty line, which `submit` then enters. */
  endsBlockWithEmptyLine?: boolean | undefined;
  /** Whether an agent draws its input box before it is ready, so that the host must wait for its first status report. */
  reportsStatus?: boolean | undefined;
  /** How long a key must wait after text that was sent without brackets, up to 5,000 ms. The default suits any program. */
  textGapMs?: number | undefined;
  /** How long Enter must wait after a bracketed paste, up to 5,000 ms. The default suits any program. */
  pasteGapMs?: number | undefined;
  /** How the lines between a reply and the input box begin, after any indentation. A turn's text leaves them out. */
  decoration?: string[] | undefined;
  /** The bullets or indentations that may stand before each line of a reply. A turn's text leaves them out. */
  margin?: string[] | undefined;
};
