import type { CommandMark, Exit, TerminalSessionOperation, TerminalSessionRequest } from "@pstdio/contract";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { type GuestHost, SCOPE, type ScopedEvent } from "./guest-host.ts";
import { SessionEvents } from "./session-events.ts";

/** Opens terminal sessions from a webview. */
export interface TerminalSessionBridge {
  openSession(request: TerminalSessionRequest): Promise<BridgeSession>;
}

/** A session as a webview holds it. Each `on…` returns its unsubscribe. */
export interface BridgeSession {
  readonly id: string;
  /** The build number of Windows if the terminal is its ConPTY, for xterm's `windowsPty`. */
  readonly windowsBuild?: number | null;
  /** Sends input at once. A refusal goes to `onError`. */
  write(data: string | Uint8Array): void;
  /** Sends the size at once. A refusal goes to `onError`. */
  resize(cols: number, rows: number): void;
  /** Sends `signal` (SIGHUP by default), then SIGKILL, and settles when the program is dead. */
  kill(signal?: string): Promise<void>;
  /** Output from before the first handler is kept for it. Return a promise to slow the program until it settles. */
  onData(handler: (chunk: Uint8Array) => unknown): () => void;
  /** The name of the foreground program, now and whenever it changes. */
  onTitle(handler: (title: string) => void): () => void;
  /** Whether closing the session would interrupt something, now and whenever that changes. */
  onActivity?(handler: (active: boolean) => void): () => void;
  /** A shell's folder now, and then each of its marks, in order with the output. */
  onMark?(handler: (mark: CommandMark) => void): () => void;
  /** Called once, after the last output, also when added after the exit. */
  onExit(handler: (exit: Exit) => void): () => void;
  onError(handler: (error: { message: string }) => void): () => void;
}

/**
 * Terminal sessions for a webview that holds the `terminal.session` capability, over any `GuestHost`.
 * Disposing a session kills it.
 *
 * prompt-studio deprecated this bridge in its 0.44, in favour of the host's own terminal surface. Here it is fully
 * supported; a new view should still prefer `TerminalPanel` where the host has one.
 */
export function createTerminalSessionBridge(host: GuestHost): {
  openSession(request: TerminalSessionRequest): Promise<Required<BridgeSession> & AsyncDisposable>;
} {
  const call = async (operation: TerminalSessionOperation): Promise<unknown> => host.call(SCOPE, operation);

  return {
    async openSession(request) {
      const opened = await call({ operation: "open", request });
      const { sessionId, windowsBuild = null } = opened as { sessionId: string; windowsBuild?: number };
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
        write: (data) => send({ operation: "write", sessionId, data }),
        resize: (cols, rows) => send({ operation: "resize", sessionId, cols, rows }),
        kill,
        onData: (handler) => events.onData(handler),
        onTitle: (handler) => events.onTitle(handler),
        onActivity: (handler) => events.onActivity(handler),
        onMark: (handler) => events.onMark(handler),
        onExit: (handler) => events.onExit(handler),
        onError: (handler) => events.onError(handler),
        [Symbol.asyncDispose]: () => kill(),
      };
    },
  };
}
