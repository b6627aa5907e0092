/** How a program ended. Both fields are `null` when that is not known, as when the device was lost. */
export interface Exit {
  /** The exit code, or `null` if a signal ended the program. */
  code: number | null;
  /** The name of the signal that ended the program, such as `"SIGHUP"`, or `null` if it exited by itself. */
  signal: string | null;
}

/**
 * A stream that a program without a terminal can be given besides its output.
 * - `"stdin"`: its input stays open. `Channel.write` feeds it, and `Channel.endInput` closes it.
 * - `"stderr"`: its stderr is kept apart from its stdout, and is delivered with `output.write(chunk, "stderr")`.
 */
export type Pipe = "stdin" | "stderr";

/** Whether a device has a keeper of its own, and how to start the program that serves it. */
export type FarKeeperOption =
  | boolean
  | {
      /** The program and its arguments, such as `["/opt/pstdio/bin/pstdio-term", "stdio"]`. No shell reads them. */
      command: readonly string[];
    };

/**
 * Connects a host to one device, such as the local machine, an SSH server or a serial line. A provider only opens
 * channels, and the host takes care of grants, quotas, ordering and cancellation.
 *
 * Leave out whatever the device cannot do. `providerChecks`, in `@pstdio/host-mock/conformance`, tests a provider.
 */
export interface Provider {
  /** A name for the device that stays the same across restarts. Without one, an `"always"` cannot be stored for it. */
  readonly id?: string;
  /** What the device can do: `"terminal"` if it opens byte streams, and also `"programs"` if it can run a command. */
  readonly capabilities: readonly string[];
  /**
   * Calls `handler` whenever `capabilities` has changed, and returns a function that unsubscribes. Guests hear of a
   * change at once, and the consoles of a device that has lost `"terminal"` are closed.
   */
  onCapabilitiesChange?(handler: () => void): () => void;
  /**
   * The pipes that an `OpenRequest` may ask for. `exec` needs `"stdin"` for `input` and `"stderr"` for `stderr:
   * "separate"`, and rejects with `unavailable` without them.
   */
  readonly pipes?: readonly Pipe[] | undefined;
  /** The shell that reads `exec` lines: `/bin/sh` for `"posix"`, which is the default, or `cmd.exe`. */
  readonly shell?: "posix" | "cmd";
  /** Names the program that `spawnShell` starts. Without this, the host asks the device's `/bin/sh` for `$SHELL`. */
  userShell?(request: Pick<OpenRequest, "cwd" | "env">): Promise<string>;
  /** The arguments that `spawnShell` passes to the user's shell when its caller gives none. */
  readonly userShellArgs?: readonly string[];
  /**
   * The build number of Windows, if the device's terminals are ConPTY. Screens and pastes then behave as on Windows.
   */
  readonly windowsBuild?: number | undefined;
  /**
   * Makes the device keep its own sessions, so that they outlive every host. A `background` grant's sessions and
   * temporary shells then run in the keeper on the device, which needs Node and pstdio. The host reaches it by running
   * `command` with the pipe `"stdin"`. The default is `["pstdio-term", "stdio"]`.
   */
  readonly keeper?: FarKeeperOption | undefined;
  /** Tells whether a program of this name can be started. The host stores no `"always"` for one that cannot. */
  hasProgram?(word: string): Promise<boolean>;
  /**
   * Opens one channel, or rejects with an error that names the cause. The host gives up after two minutes.
   *
   * `signal` fires only while the open is pending, when the channel is no longer wanted. Release whatever you hold, and
   * settle. If you deliver the channel anyway, the host closes it.
   */
  open(request: OpenRequest, output: Output, signal: AbortSignal): Promise<Channel>;
}

/** What a provider is asked to open. */
export interface OpenRequest {
  /** The width of the terminal, in columns. */
  cols: number;
  /** The height of the terminal, in rows. */
  rows: number;
  /**
   * The program and its arguments, to be passed on unchanged. Only a provider with `"programs"` is given one. Without
   * it, open the device's own stream or the user's shell.
   */
  command?: string[];
  /** The folder to start in. Without it, the provider chooses. */
  cwd?: string;
  /** Variables to add to those that the program inherits. */
  env?: Record<string, string>;
  /**
   * `false` asks for no terminal, as `exec` does. Unless `pipes` says otherwise, the program's input is closed, and
   * stdout and stderr share one stream.
   */
  pty?: boolean;
  /** The pipes that the program gets. It comes only with `pty: false`, and holds only what `Provider.pipes` lists. */
  pipes?: Pipe[];
}

/** Where a provider delivers a channel's output. `pipeOutput` feeds one from any stream of bytes. */
export interface Output {
  /**
   * Delivers 1 to 65,536 bytes. Wait for the promise before you deliver more, which is how a slow reader slows the
   * device. Breaking either rule fails the session. Chunks that come after the channel was closed are dropped.
   *
   * If the request asked for the pipe `"stderr"`, name it with each of its chunks. The two streams share the one chunk
   * that may be under way.
   */
  write(chunk: Uint8Array, pipe?: "stderr"): Promise<void>;
  /**
   * Says that the stream is over and that no byte is missing. Call it after the last `write`, with the exit if known.
   */
  end(exit?: Exit): void;
  /** Says that the stream broke, as when a link is lost, so bytes may be missing. The error should name the cause. */
  fail(error: Error): void;
}

/** One open stream on a device. Leave out the optional members that the device cannot support. */
export interface Channel {
  /**
   * Sends input, and resolves once the device has taken it. The host sends one write at a time, of up to 65,536 bytes.
   */
  write(bytes: Uint8Array): Promise<void>;
  /**
   * Releases the device, and ends its program if that still runs. The host calls it exactly once, also after
   * `output.end` or `output.fail`.
   */
  close(): Promise<void>;
  /**
   * Closes the program's input, so that it reads the end of a file. A channel with the pipe `"stdin"` must have it. The
   * host calls it at most once, after the last write has resolved. If the program has closed its input or exited, this
   * and `write` must drop the bytes and resolve. The host takes a rejection before the exit as a broken device.
   */
  endInput?(): Promise<void>;
  /** Changes the size of the terminal. Leave it out if the device has no size. */
  resize?(cols: number, rows: number): Promise<void>;
  /**
   * Sends a signal, such as `"SIGHUP"`, to the program and its children. The host follows any signal with `"SIGKILL"`,
   * even after the exit, when the call must be harmless.
   */
  kill?(signal: string): Promise<void>;
  /**
   * Tells whether any process that `kill` would signal still runs: the program, or another in its process group.
   * Zombies and a shell's jobs do not count. After a `kill`, the host asks until the answer is `false` or the grace has
   * run out, also after the exit, and takes a rejection as `true`. Without this member, the program's exit ends the
   * grace of its children too.
   */
  isGroupAlive?(): Promise<boolean>;
  /**
   * Sends one signal to the process group in the terminal's foreground, with nothing after it, and resolves `true`.
   * With `onlyJob`, it sends nothing and resolves `false` if that group is the program's own, which is how the host
   * spares a shell. If you cannot tell which group it is, send nothing and reject with `unavailable`.
   */
  signalForeground?(signal: string, onlyJob: boolean): Promise<boolean>;
  /** The process id, for the host's log. */
  readonly pid?: number;
  /** The name of the program that was started, such as `"bash"`. */
  readonly program?: string;
  /**
   * The secret from `markShell`, if the program is a shell with the hooks. The host believes only the marks that carry
   * it, so other programs cannot forge the end of a command.
   */
  readonly markSecret?: string | undefined;
  /**
   * The longest line that the terminal can hold in canonical mode, in bytes and including its line end. The host
   * refuses a paste that would be cut.
   */
  readonly lineLimit?: number | undefined;
  /**
   * Set it if the device answers the program's queries itself, such as for the cursor's place, although they also appear
   * in the output. A tmux pane does. The host and its views then send no replies, so the program gets only one.
   */
  readonly answersQueries?: boolean | undefined;
  /**
   * Tells which program has the terminal now, or `undefined` if that is not known. The host polls it, so keep it cheap.
   */
  foreground?(): Foreground | undefined;
  /**
   * Reports what the device's kernel shows of the terminal now, which makes turns exact and input quick. The host takes
   * `undefined`, a rejection or a delay of over a second as "don't know".
   */
  probe?(): Promise<Probe | undefined>;
  /** Ends the write that is under way and drops unread input. The host calls it so that a Ctrl-C is not held up. */
  discardInput?(): void;
}

/** What a kernel shows of a terminal at one moment. Leave out any field that you cannot tell. */
export interface Probe extends Partial<Inspection> {
  /** Whether the program has yet to read some input that was written. Find this out before the other fields. */
  hasUnreadInput?: boolean;
  /** Whether the terminal shows what is typed. */
  echoes?: boolean;
  /** Whether the terminal turns Ctrl-C into a signal, and does not hand it over as a byte. */
  sendsSignals?: boolean;
}

/** What the processes in the foreground of a terminal are doing at one moment. */
export interface Inspection {
  /**
   * Whether any of the processes is reading the terminal.
   * - `"blocked"`: one is asleep until the terminal has input, as a REPL is.
   * - `"listening"`: one is asleep in an event loop that watches the terminal among other things, so it may still be at
   *   work.
   * - `"no"`: none would notice input now.
   */
  reading: "blocked" | "listening" | "no";
  /** Whether any of the processes is on a processor or waiting for one. The descendants of a reader do not count. */
  isRunning: boolean;
  /** Whether a `"blocked"` reader would also wake up by itself, and so may only be pausing between pieces of work. */
  hasTimeout?: boolean;
  /** The age in milliseconds of a `"listening"` reader's youngest descendant. Background jobs do not count. */
  childAgeMs?: number | undefined;
  /** Whether the program has written something that the provider has not read yet. */
  hasUnreadOutput?: boolean;
  /** Whether the terminal is in canonical mode, in which the program gets input only as whole lines. */
  isCanonical: boolean;
}

/** The process group in the foreground of a terminal. */
export interface Foreground {
  /** The name of its program, such as `"vim"`. */
  name: string;
  /** `true` if it is a job that the session's program started, and `false` if it is that program's own group. */
  isJob: boolean;
  /** While a shell has the terminal itself, the name of one of its stopped or background jobs, if it has any. */
  backgroundJob?: string | undefined;
}
