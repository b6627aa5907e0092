/** How a program ended: with a status, or by a signal such as `"SIGHUP"`. Both are `null` when nobody can tell. */
export interface Exit {
  code: number | null;
  signal: string | null;
}

/** A device that sessions run on: the local machine, a remote one, a serial line. */
export interface Provider {
  /** A stable name for the device. */
  readonly id?: string;
  /** `"terminal"` if it opens byte streams, and also `"programs"` if it can run a given command. */
  readonly capabilities: readonly string[];
  /** Calls back whenever `capabilities` has changed, and returns the unsubscribe. */
  onCapabilitiesChange?(handler: () => void): () => void;
  /** The shell that reads `exec` lines: `/bin/sh` for `"posix"`, which is the default, or `cmd.exe`. */
  readonly shell?: "posix" | "cmd";
  /** The program that `spawnShell` starts. Without this, the host asks the device's `/bin/sh` for `$SHELL`. */
  userShell?(request: Pick<OpenRequest, "cwd" | "env">): Promise<string>;
  /** That shell's arguments, where the caller gives none. */
  readonly userShellArgs?: readonly string[];
  /** The build number of Windows, on a device whose terminals are its ConPTY. Screens and pastes follow its ways. */
  readonly windowsBuild?: number | undefined;
  /** Whether a program of this name can be started. An "always" is not stored for one that cannot. */
  hasProgram?(word: string): Promise<boolean>;
  /**
   * Opens one channel, or rejects with an error that names the cause. `signal` fires only while the open is
   * pending, when nobody wants the channel any more; one that is delivered anyway is closed by the host.
   */
  open(request: OpenRequest, output: Output, signal: AbortSignal): Promise<Channel>;
}

/** What to open. Without `command` it is the device's own stream or the user's shell. */
export interface OpenRequest {
  cols: number;
  rows: number;
  command?: string[];
  cwd?: string;
  env?: Record<string, string>;
  /** `false` asks for no terminal: input is closed, and stdout and stderr share one stream. */
  pty?: boolean;
}

/** Where a provider puts what the device says. */
export interface Output {
  /** Delivers 1 to 65,536 bytes. Wait for the promise before the next chunk. After a close, chunks are dropped. */
  write(chunk: Uint8Array): Promise<void>;
  /** The stream is over, and every byte of it has been written. */
  end(exit?: Exit): void;
  /** The stream broke, so bytes may be missing. */
  fail(error: Error): void;
}

/** One open stream on a device. */
export interface Channel {
  /** Resolves once the device has taken the bytes. The host sends at most 65,536, and one write at a time. */
  write(bytes: Uint8Array): Promise<void>;
  /** Releases the device and ends its program, if that still runs. The host calls it exactly once. */
  close(): Promise<void>;
  /** Absent on a device that has no size. */
  resize?(cols: number, rows: number): Promise<void>;
  /** Sends a signal to the program and its children. The host follows any signal with `"SIGKILL"`, even after the exit. */
  kill?(signal: string): Promise<void>;
  /** The process id, for the host's log. */
  readonly pid?: number;
  /** The name of the program that was started, such as `"bash"`. */
  readonly program?: string;
  /** Present if the program is a shell whose hooks mark its prompts and commands. Only marks that hold it count. */
  readonly markSecret?: string | undefined;
  /** The longest line, in bytes and with its end, that the terminal holds for a program that reads whole lines. */
  readonly lineLimit?: number | undefined;
  /** Who has the terminal now, or `undefined` when that cannot be told. It must be cheap, as the host polls it. */
  foreground?(): Foreground | undefined;
  /**
   * What the device's kernel shows of the foreground now. The host takes `undefined`, a rejection or a second's delay
   * as "don't know". With this, it asks neither `inspect` nor `hasUnreadInput`.
   */
  probe?(): Promise<Probe | undefined>;
  /** The part of a probe that looks at the processes, for a provider that can answer at once. */
  inspect?(): Inspection | undefined;
  /** Whether input that has been written is still waiting to be read. A half-typed line does not count. */
  hasUnreadInput?(): boolean;
  /** Clears the way for a Ctrl-C: ends the write under way, and drops unread input that would hold the key up. */
  discardInput?(): void;
}

/** What a kernel shows of a terminal. Leave out whatever cannot be told. */
export interface Probe extends Partial<Inspection> {
  /** Whether input that has been written is still waiting to be read. Find this out before the rest. */
  hasUnreadInput?: boolean;
  /** Whether the terminal shows what is typed. */
  echoes?: boolean;
}

/** One look at the processes that have a terminal. */
export interface Inspection {
  /**
   * `"blocked"`: one is asleep until the terminal has input, as a REPL is. `"listening"`: one is asleep in an event
   * loop that watches the terminal among other things, and may be at work. `"no"`: none would notice input now.
   */
  reading: "blocked" | "listening" | "no";
  /** Whether any of them is on a processor or waiting for one, leaving out the descendants of a reader. */
  isRunning: boolean;
  /** Whether a `"blocked"` reader would also wake by itself, and so may only be pausing between pieces of work. */
  hasTimeout?: boolean;
  /** The age of a `"listening"` reader's youngest descendant, leaving out background jobs. */
  childAgeMs?: number | undefined;
  /** Whether the program has written something that the provider has not read yet. */
  hasUnreadOutput?: boolean;
  /** Whether the terminal hands over only whole lines. */
  isCanonical: boolean;
}

/** The process group that has a terminal. */
export interface Foreground {
  /** The name of its program, such as `"vim"`. */
  name: string;
  /** Whether it is a job that the session's program started, and not that program's own group. */
  isJob: boolean;
}
