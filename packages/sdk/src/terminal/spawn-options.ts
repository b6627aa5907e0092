import type { ProgramProfile } from "@pstdio/contract";

/** The options of `spawn`. */
export interface SpawnOptions {
  /** The program's arguments. No shell interprets them. */
  args?: string[];
  /** The folder to start in. If it is `null` or absent, the host's default applies. */
  cwd?: string | null;
  /** The terminal's width, up to 1,000. The default is 80. */
  cols?: number;
  /** The terminal's height, up to 500. The default is 24. */
  rows?: number;
  /** Variables to add to the program's environment. With any, the user is asked even if the program is allowed. */
  env?: Record<string, string>;
  /**
   * Text that the program shows only while it works, on the screen or in its title, such as `"esc to interrupt"`. While
   * one of these strings shows, the program does not count as waiting for input. There may be 32, of up to 256
   * characters each.
   */
  busyWhen?: string[];
  /** What you know of a program that pstdio has no profile for, such as another coding agent or an unusual REPL. */
  profile?: ProgramProfile;
  /** A label of up to 64 characters. Lists show it, and the command line and MCP take it in place of the id. */
  name?: string;
  /**
   * Keeps the session's history and timeline in memory, and off the disk. They go with the process that runs the
   * program, which is the keeper if the grant has `background`.
   */
  inMemory?: boolean;
  /** Gives up on a program that is still being approved or started. It has no effect afterwards. */
  signal?: AbortSignal;
}

/** The options of `spawnShell`. */
export interface ShellOptions extends SpawnOptions {
  /**
   * Makes a shell for a person's tab, which outlasts a lost connection but keeps its history only in memory. It is
   * killed and forgotten after ten idle minutes with no view or `onData` handler, and at once when the app
   * disposes of this guest or revokes its `terminal` or `terminal.session`.
   */
  temporary?: boolean;
}
