import type {
  CommandMark,
  Exit,
  TerminalSessionOperation,
  TerminalSessionRequest,
  TerminalSessionResult,
  UploadFile,
  UploadOptions,
} from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { sendFile } from "@pstdio/terminal-rules/session";
import { type GuestHost, SCOPE, type ScopedEvent } from "./guest-host.ts";
import { SessionEvents } from "./session-events.ts";

/** Opens terminal sessions from a webview. `Terminal` and `createTerminalView` take one as `bridge`. */
export interface TerminalSessionBridge {
  /** Starts a program, or the user's shell if the request has no `command`. */
  openSession(request: TerminalSessionRequest): Promise<BridgeSession>;
}

/** A session that a webview has opened. Each `on…` method returns a function that unsubscribes. */
export interface BridgeSession {
  /** The session's id in the host. */
  readonly id: string;
  /** The build number of Windows if the terminal is a ConPTY, for xterm's `windowsPty` option. */
  readonly windowsBuild?: number | null;
  /** Whether the device answers the program's queries itself, in which case an emulator must not send its replies. */
  readonly answersQueries?: boolean;
  /** Sends input: bytes, or text as UTF-8. If the host refuses it, `onError` is called. */
  write(data: string | Uint8Array): void;
  /** Sets the terminal's size, in order with the input. If the host refuses it, `onError` is called. */
  resize(cols: number, rows: number): void;
  /** Puts a file in a private folder on the device, which goes with the session, and resolves its path. */
  upload?(file: UploadFile, options?: UploadOptions): Promise<string>;
  /** Sends `signal`, which is SIGHUP by default, and then SIGKILL. It resolves when the program is dead. */
  kill(signal?: string): Promise<void>;
  /**
   * Calls `handler` with each chunk of output. The first handler also gets what came before it, up to the last 4 MiB.
   * Return a promise to slow the program until it settles.
   */
  onData(handler: (chunk: Uint8Array) => unknown): () => void;
  /** Calls `handler` with the name of the foreground program, now and whenever it changes. */
  onTitle(handler: (title: string) => void): () => void;
  /**
   * Calls `handler` with whether closing the session would interrupt something, now and whenever that changes. A shell
   * at its prompt is idle. Anything else is active, as is a session where the host cannot tell.
   */
  onActivity?(handler: (active: boolean) => void): () => void;
  /**
   * Calls `handler` with the name of a stopped or background job of an idle shell, or `null` if it has none, now and
   * whenever that changes. The name is `""` if there may be one that the host cannot see, as over SSH.
   */
  onBackgroundJob?(handler: (name: string | null) => void): () => void;
  /**
   * Calls `handler` with a shell's current folder, and then at each start or end of a command and each change of
   * folder, in order with the output.
   */
  onMark?(handler: (mark: CommandMark) => void): () => void;
  /** Calls `handler` once, after the last output, even if the program has already exited. */
  onExit(handler: (exit: Exit) => void): () => void;
  /**
   * Calls `handler` when input is refused, output is dropped, or the device or the connection is lost. After a loss,
   * `onExit` follows. The first handler also gets the errors from before it.
   */
  onError(handler: (error: { message: string }) => void): () => void;
}

type Opened = Extract<TerminalSessionResult, { operation: "open" }>;

/**
 * Creates the bridge for a webview that holds the `terminal.session` capability. A webview may have 64 sessions by
 * default. They are killed when you dispose of them, when the connection ends, and when the capability is revoked.
 *
 * prompt-studio deprecated this bridge in its 0.44, in favour of the host's own terminal surface. Here it is fully
 * supported, but a new view should prefer `TerminalPanel` where the host has one.
 */
export function createTerminalSessionBridge(host: GuestHost): {
  /** Starts a program, or the user's shell if the request has no `command`. */
  openSession(request: TerminalSessionRequest): Promise<Required<BridgeSession> & AsyncDisposable>;
} {
  const call = async (operation: TerminalSessionOperation): Promise<unknown> => host.call(SCOPE, operation);

  return {
    async openSession(request) {
      const opened = await call({ operation: "open", request });
      const { sessionId, windowsBuild = null, answersQueries = false } = opened as Opened;
      const events = new SessionEvents();
      const stopListening = host.onEvent(SCOPE, (payload) => {
        const event = payload as ScopedEvent | undefined;
        if (event?.sessionId !== sessionId) return;
        if (event.kind === "exit") stopListening();
        return events.deliver(event);
      });

      const send = (operation: TerminalSessionOperation): void => {
        call(operation).catch((error) => events.deliver({ kind: "error", message: messageOf(error) }));
      };
      const kill = async (signal?: string): Promise<void> => {
        await call({ operation: "kill", sessionId, ...(signal !== undefined && { signal }) }).catch((error) => {
          // The host may have forgotten a session that has exited, and then there is nothing left to kill.
          if (!events.hasExited) throw error;
        });
      };

      try {
        await call({ operation: "subscribe", sessionId });
      } catch (error) {
        stopListening();
        // The caller never gets the session, so nobody else could end it.
        kill().catch(() => {});
        throw error;
      }

      return {
        id: sessionId,
        windowsBuild,
        answersQueries,
        write: (data) => send({ operation: "write", sessionId, data }),
        resize: (cols, rows) => send({ operation: "resize", sessionId, cols, rows }),
        upload: (file, options) => sendFile((step) => call({ operation: "upload", sessionId, step }), file, options),
        kill,
        onData: (handler) => events.onData(handler),
        onTitle: (handler) => events.onTitle(handler),
        onActivity: (handler) => events.onActivity(handler),
        onBackgroundJob: (handler) => events.onBackgroundJob(handler),
        onMark: (handler) => events.onMark(handler),
        onExit: (handler) => events.onExit(handler),
        onError: (handler) => events.onError(handler),
        [Symbol.asyncDispose]: () => kill(),
      };
    },
  };
}
