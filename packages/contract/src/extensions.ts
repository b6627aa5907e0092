import type { z } from "zod/mini";
import type { Exit } from "./provider.ts";
import type { sessionOperation, sessionResult } from "./schemas/extensions.ts";

/** What to start, and at what size. The command, folder and variables together may be up to 262,144 characters. */
export type TerminalSessionRequest = {
  /** The program and its arguments, which no shell interprets. Without it, the user's shell starts. */
  command?: string[] | undefined;
  /** The folder to start in. Without it, the host's default is used. */
  cwd?: string | undefined;
  /** Variables to add to those that the program inherits. */
  env?: Record<string, string> | undefined;
  /** The width, from 1 to 1,000 columns. */
  cols: number;
  /** The height, from 1 to 500 rows. */
  rows: number;
};

/** The params of the `terminal.session` method. `operation` is `open`, `subscribe`, `write`, `resize`, `kill` or `upload`. */
export type TerminalSessionOperation = z.input<typeof sessionOperation>;

/** The result of the `terminal.session` method: a `sessionId` for `open`, a `path` for a whole `upload`, and `accepted: true` for the others. */
export type TerminalSessionResult = z.output<typeof sessionResult>;

/** What a session reports. `exit` comes last, and exactly once. */
export type TerminalSessionEvent =
  | {
      /** The program printed something. */
      kind: "data";
      /** The raw bytes. A chunk may end in the middle of a character. */
      chunk: Uint8Array;
    }
  | {
      /** The session has opened, or another program has taken the foreground. */
      kind: "title";
      /** The name of that program. */
      title: string;
    }
  | {
      /** The program could not start, the device broke, input failed, or output was dropped. */
      kind: "error";
      /** What went wrong. */
      message: string;
    }
  | ({
      /** The program has ended, and all of its output has been delivered. */
      kind: "exit";
    } & Exit);

/** A session that an extension has opened on the host's side. Disposing of it kills the program. */
export interface TerminalSessionHandle extends AsyncDisposable {
  /** The id under which `host.activity()` and the host's log name the session. */
  readonly id: string;
  /**
   * Queues input, in order, even before the program has started. Text is sent as UTF-8. It throws `busy` if too much is
   * already waiting, and does nothing after the exit.
   */
  write(data: string | Uint8Array): void;
  /**
   * Resizes the terminal after the input queued so far. It throws `invalid` for a bad size, and does nothing after the
   * exit.
   */
  resize(cols: number, rows: number): void;
  /**
   * Sends `signal` (`"SIGHUP"` by default) and then SIGKILL, at most 500 ms later. It resolves when the program is
   * dead.
   */
  kill(signal?: string): Promise<void>;
  /**
   * Gives the session's events. It has one consumer, so a second call throws `busy`.
   *
   * A slow consumer slows the program. Until there is a consumer, the program runs on and its last 4 MiB of output are
   * kept. A consumer that comes too late for the rest first gets an `error` event that says so.
   */
  events(): AsyncIterable<TerminalSessionEvent>;
}

/** `ctx.terminal`, which opens terminals for an extension's command or hook. They are killed when that returns. */
export interface ExtensionTerminalApi {
  /**
   * Starts a program and returns at once. It throws `invalid` for a malformed request. A program that cannot start
   * gives an `error` event, and then `exit`.
   */
  openSession(request: TerminalSessionRequest): TerminalSessionHandle;
}
