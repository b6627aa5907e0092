import type { PlatformPath } from "node:path";
import type { Channel, Exit, Foreground, Pipe, Probe } from "@pstdio/contract";

export type Environment = Record<string, string>;

/** Everything about running a program on a terminal that differs between operating systems. */
export interface Platform {
  readonly path: PlatformPath;
  /** A UTF-8 locale that the system always has. It is absent where programs do not use `LANG`. */
  readonly utf8Locale?: string | undefined;
  /** The longest line that a terminal holds for a program that reads whole lines. */
  readonly lineLimit?: number | undefined;
  /** Whether a program may start even though `stat` refuses its file, as with an alias of the Windows Store. */
  readonly startsUnreadable?: boolean;
  /** The arguments with which the user's shell is started. */
  readonly shellArgs: readonly string[];
  /** Normalizes a variable's name, for a system that ignores its case. */
  variableName(name: string): string;
  /** The shells to try, best first. */
  shells(env: Environment): string[];
  /** The files that a command's first word could mean, in the order that the system tries them. */
  programFiles(word: string, cwd: string, env: Environment): string[];
  start(launch: Launch): Pty;
  /** Starts a program with no terminal. Without `pipes` it has no input, and both of its outputs are one stream. */
  startPiped(launch: Launch, pipes?: readonly Pipe[]): Promise<PipedProgram>;
}

/** A request that has been checked and has its defaults filled in. */
export interface Launch {
  /**
   * The command's first word as it was given. It is `file` instead if the system would resolve the word to another
   * file.
   */
  word: string;
  /** The file that the word resolved to. */
  file: string;
  /** The program's name, as a title shows it. */
  program: string;
  args: string[];
  cwd: string;
  env: Environment;
  cols: number;
  rows: number;
}

/** One program on one terminal. Every method may be called at any time, also after the exit. */
export interface Pty extends Pick<Channel, "discardInput"> {
  readonly pid: number;
  /** The host's descriptor for the program's side of a Unix terminal. It is `undefined` after `release`. */
  readonly slave?: number | undefined;
  /** The program's output, which ends after its last byte. The program is slowed while this is not read. */
  readonly output: AsyncIterable<Uint8Array>;
  readonly exit: Promise<Exit>;
  write(bytes: Uint8Array): Promise<void>;
  resize(cols: number, rows: number): void;
  /** Signals the program and its children, and hangs up on its jobs. */
  kill(signal: string): void;
  /**
   * Whether the program runs, or a child in its process group. It asks the operating system directly, so it also works
   * while the host exits and its event loop has stopped.
   */
  isAlive(): boolean;
  /** As a channel's. It is absent on Windows, which has no signals. */
  signalForeground?(signal: string, onlyJob: boolean): boolean;
  foreground(): Foreground | undefined;
  /** What the kernel shows of the terminal. It is absent on Windows, which shows nothing. */
  probe?(): Probe;
  /** Closes the terminal and ends `output`. The program's exit does this too, or after a `kill` the end of its group. */
  release(): void;
}

/** A running program, with or without a terminal. */
export type Program = Pick<Pty, "pid" | "output" | "exit" | "kill" | "isAlive" | "release">;

/** A running program that has no terminal. */
export interface PipedProgram extends Program {
  /** Present if it has that pipe. It is then no part of `output`. */
  readonly stderr: AsyncIterable<Uint8Array> | undefined;
  /** Drops the bytes if the program's input is closed, by either side. */
  write(bytes: Uint8Array): Promise<void>;
  endInput(): void;
}
