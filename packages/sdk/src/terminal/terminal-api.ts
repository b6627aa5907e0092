// The public face of the terminal client. client.ts and stored.ts implement it.
import type { ExecRecord, ExecResult, SessionInfo } from "@pstdio/contract";
import type { RpcError } from "@pstdio/rpc";
import type { CodingAgent, CodingAgentOptions } from "./coding-agent.ts";
import type { ShellOptions, SpawnOptions } from "./spawn-options.ts";
import type { SessionView, SessionViewer, TerminalHandle } from "./terminal-handle.ts";

/**
 * Runs commands and drives programs, for a guest that holds the `terminal` capability. The host asks the user about
 * each program that is not yet allowed. A headless guest may run only its declared prefixes, and anything else rejects
 * with `denied`.
 *
 * A session belongs to its app, so it keeps running when the window that started it closes. An app sees only its own
 * sessions: another app's id is treated as unknown, unless the guest has the `operator` capability.
 */
export interface TerminalApi {
  /**
   * Runs a command line to its end, and resolves its output and exit code, or `null` if the user denied it. The shell
   * is `/bin/sh`, or `%COMSPEC%` on Windows. There is no terminal, and no input unless you give `input`.
   *
   * A command that fails, times out or is cancelled still resolves. Output beyond 512 KiB keeps its beginning and its
   * end. The call rejects with `invalid` if the folder is missing, with `failed` if the device breaks, and with `busy`
   * if the app already has 128 commands running. It rejects with `unavailable` if the device cannot take `input`
   * or separate `stderr`, and nothing runs then.
   *
   * What a background child prints after the command has ended is discarded for a while. Then its pipe closes, which
   * ends most programs.
   *
   * | Where | The pipe closes |
   * |---|---|
   * | On this machine | After 256 MiB. On Unix a `head` process does the discarding, so the child can outlive the host. |
   * | Over SSH | With the connection, or when its place in the server's `MaxSessions` is needed. |
   * | In a pod | With the host's process, or when more than 128 commands have such children. |
   *
   * The system limits a command line, to 128 KiB on Linux. A longer one is `invalid`.
   */
  exec(command: string, options?: ExecOptions): Promise<ExecResult | null>;
  /**
   * The app's calls of `exec` and its refused programs, oldest first. An operator gets those of every app. The oldest
   * are dropped to stay within the app's cap on history.
   */
  execHistory(): Promise<ExecRecord[]>;
  /**
   * Starts a program on a terminal, and resolves a handle on it, or `null` if the user denied it. A missing program or
   * folder rejects, with a message that names it. By default an app may have 256 live sessions.
   */
  spawn(program: string, options?: SpawnOptions): Promise<TerminalHandle | null>;
  /**
   * Starts the user's shell, as `spawn` would. Give it commands with the handle's `run`. A guest that also holds
   * `terminal.session`, and is not headless, needs no approval for it.
   *
   * On a device that runs no programs, such as a serial line, it opens the device's own stream. That needs
   * `system.console` too, and no approval. Call the handle's `adoptShell` before `run`.
   */
  spawnShell(options?: ShellOptions): Promise<TerminalHandle | null>;
  /**
   * Starts a coding agent, as `spawn` would, with the flags that let a program drive it. The `text` of each turn is the
   * agent's reply, without its margin, input box or spinner.
   *
   * An agent may open with a question, such as whether to trust the folder. Call `waitFor({ input: true })` and then
   * `getPrompt()` before the first task.
   *
   * If an agent exits because it lacks a flag, the error of `submit` or `waitFor` names the flag and the least version
   * that has it.
   *
   * `CodingAgent` lists the flags that each agent gets, and what is particular to it.
   */
  spawnCodingAgent(agent: CodingAgent, options?: CodingAgentOptions): Promise<TerminalHandle | null>;

  /** The app's sessions, both live and ended, newest first. */
  listSessions(): Promise<SessionInfo[]>;
  /**
   * Calls `handler` with the whole list now, and again when a session starts, ends or is removed. In this list a
   * shell's `cwd` is the folder that it is in now. `onError` is called if the list can no longer be kept up to date. It
   * returns a function that unsubscribes.
   */
  onSessions(handler: (sessions: SessionInfo[]) => void, onError?: (error: RpcError) => void): () => void;
  /**
   * A session's details with its stored output, or only the last `tailBytes` of that. It resolves `null` for an unknown
   * id. To drive the session, use `reattachSession`.
   */
  attachSession(id: string, options?: { tailBytes?: number }): Promise<AttachedSession | null>;
  /**
   * A handle on a running session, or `null` if the session is unknown, has ended, or runs in another host. With
   * `includeEnded`, an ended session gives a handle too, for reading its last screen and its exit. Disposing of the
   * handle leaves the program running.
   */
  reattachSession(id: string, options?: { includeEnded?: boolean }): Promise<TerminalHandle | null>;
  /**
   * Kills the program, if it is running, and deletes the session with its history. An unknown id is not an error. It
   * rejects with `busy` and the reason `elsewhere` if another running host holds the session.
   */
  killSession(id: string): Promise<void>;
  /**
   * A session's history as an asciicast v2 recording, which `asciinema play` plays, or `null` for an unknown id. For a
   * long history, pass `write`: it is called and awaited for each line, and the result is then an empty string. A
   * marker event stands for each entry of the timeline, and for output that is no longer stored.
   */
  exportSession(id: string, options?: { write?(line: string): unknown }): Promise<string | null>;
  /**
   * Gives `viewer` a session's exact screen and then its live output. An ended session is drawn from its history, and
   * an unknown id goes to the viewer's `error`. `mount` is built on this.
   */
  viewSession(id: string, viewer: SessionViewer): SessionView;
}

/** The options of `exec`. */
export interface ExecOptions {
  /** The folder to run in. If it is `null` or absent, the host's default applies. */
  cwd?: string | null;
  /** Variables to add to the command's environment. With any, the user is asked even if the program is allowed. */
  env?: Record<string, string>;
  /**
   * What the command reads on stdin, of any size, followed by the end of the file. Text is sent as UTF-8. Bytes are not
   * copied ahead, so leave them unchanged until the call settles. What the command does not read is dropped.
   */
  input?: string | Uint8Array;
  /**
   * Is called with all of the output as it comes, in chunks that never end inside a character. If it returns a promise,
   * the next chunk and the result wait for that, which slows the command. After a timeout or a cancellation, the last
   * chunks come without waiting. If it throws or rejects, the command is killed and `exec` rejects with that error.
   */
  onOutput?(text: string, chunk: ExecChunk): unknown;
  /** With `"separate"`, the command's stderr is in the result's `stderr`, and not in its `output`. */
  stderr?: "separate";
  /**
   * Kills the command after this many milliseconds, counted from its start and so after any approval. The call then
   * resolves with the output so far and `timedOut: true`. The default is 10 minutes.
   */
  timeoutMs?: number;
  /**
   * Kills the command, or withdraws its prompt. The call then resolves with the output so far and `cancelled: true`.
   */
  signal?: AbortSignal;
}

/** One piece of a command's output, as `onOutput` gets it. */
export interface ExecChunk {
  /** The exact bytes, for output that is not text. */
  bytes: Uint8Array;
  /** Where the command wrote them. Without `stderr: "separate"` the two are one stream, which counts as `"stdout"`. */
  pipe: "stdout" | "stderr";
}

/** A session with its stored output, as `attachSession` gives it. */
export interface AttachedSession extends SessionInfo {
  /** The stored bytes, as base64. */
  output: string;
  /** Present if some of what you asked for is no longer stored. */
  truncated?: boolean;
}
