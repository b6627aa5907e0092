import {
  type CommandMark,
  type Exit,
  type HostCaller,
  MAX_QUEUED_INPUT_BYTES,
  OUTPUT_WINDOW_BYTES,
  type TerminalSessionEvent,
  type TerminalSessionOperation,
} from "@pstdio/contract";
import { Handlers } from "@pstdio/plumbing/async";
import { pieces } from "@pstdio/plumbing/bytes";
import { type Peer, RpcError, receiveStream } from "@pstdio/rpc";
import { INPUT_PIECE_LENGTH, inputBytes } from "@pstdio/terminal-rules/session";

/** The name of both the method and the scope of its events. */
export const SCOPE = "terminal.session";

export type BridgeEvent =
  | TerminalSessionEvent
  | { kind: "activity"; active: boolean }
  | { kind: "job"; name: string | null }
  | { kind: "mark"; mark: CommandMark };

export type ScopedEvent = BridgeEvent & { sessionId: string };

/**
 * A webview's connection to its host. `createGuestHost` makes one from a peer. You can supply your own: the bridge uses
 * `"terminal.session"` as both the method and the scope.
 */
export interface GuestHost {
  /** Calls one of the host's methods, and resolves its result. */
  call(method: string, params?: unknown): Promise<unknown>;
  /**
   * Calls `handler` with the host's events in `scope`, and returns a function that unsubscribes. While a promise that
   * the handler returned is pending, more output is held back.
   */
  onEvent(scope: string, handler: (event: unknown) => unknown): () => void;
}

/**
 * Creates a `GuestHost` on a peer, for `createTerminalSessionBridge`. It acknowledges output as its handlers settle,
 * splits large writes, and reports a lost connection to each open session as an `error` and then an `exit`.
 */
export function createGuestHost(peer: Peer): GuestHost {
  const scopes = new Map<string, Handlers<[unknown]>>();
  const subscribed = new Set<string>();
  const sendInput = orderedInput(peer);

  async function subscribe(operation: { sessionId: string }): Promise<unknown> {
    const { sessionId } = operation;
    if (subscribed.has(sessionId)) return peer.call(SCOPE, operation);
    const emit = (event: BridgeEvent): unknown => scopes.get(SCOPE)?.emit({ sessionId, ...event });
    const end = (exit: Exit): void => {
      subscribed.delete(sessionId);
      emit({ kind: "exit", ...exit });
    };

    subscribed.add(sessionId);
    const cancel = receiveStream(
      peer,
      { id: sessionId, window: OUTPUT_WINDOW_BYTES },
      {
        data: (chunk) => emit({ kind: "data", chunk }),
        event: (event) => emit(event as BridgeEvent),
        end: (exit) => end(exit as Exit),
        fail({ message }) {
          emit({ kind: "error", message });
          end({ code: null, signal: null });
        },
      },
    );
    try {
      return await peer.call(SCOPE, operation);
    } catch (error) {
      subscribed.delete(sessionId);
      cancel();
      throw error;
    }
  }

  return {
    call(method, params) {
      const operation = method === SCOPE ? (params as TerminalSessionOperation | undefined) : undefined;
      if (operation?.operation === "subscribe") return subscribe(operation);
      if (operation?.operation === "write" || operation?.operation === "resize") return sendInput(operation);
      return peer.call(method, params);
    },
    onEvent(scope, handler) {
      const handlers = scopes.get(scope) ?? new Handlers();
      scopes.set(scope, handlers);
      // A host may also push a scope's events as plain notifications.
      peer.handle(scope, (event) => void handlers.emit(event));
      return handlers.add(handler);
    },
  };
}

type Input = Extract<TerminalSessionOperation, { operation: "write" | "resize" }>;

/** Sends input at once, except that a large write goes in pieces and the session's later input waits behind it. */
function orderedInput(host: HostCaller): (input: Input) => Promise<unknown> {
  const tails = new Map<string, Promise<unknown>>();

  async function sendInPieces(input: Input, turn: Promise<unknown> | undefined): Promise<unknown> {
    const bytes = input.operation === "write" ? inputBytes(input.data) : undefined;
    if (bytes && bytes.length > MAX_QUEUED_INPUT_BYTES) {
      throw new RpcError("invalid", `A write may be at most ${MAX_QUEUED_INPUT_BYTES} bytes, got ${bytes.length}`);
    }
    if (turn) await turn;
    if (!bytes) return host.call("terminal.session", input);
    let result: unknown;
    // Send one piece at a time, so that if the host refuses one, the rest do not arrive without it.
    for (const data of pieces(bytes, INPUT_PIECE_LENGTH)) {
      result = await host.call("terminal.session", { operation: "write", sessionId: input.sessionId, data });
    }
    return result;
  }

  return (input) => {
    const { sessionId } = input;
    const turn = tails.get(sessionId);
    const isLarge = input.operation === "write" && input.data?.length > INPUT_PIECE_LENGTH;
    if (!turn && !isLarge) return host.call("terminal.session", input);

    const sent = sendInPieces(input, turn);
    const tail = Promise.allSettled([turn, sent]).then(() => {
      if (tails.get(sessionId) === tail) tails.delete(sessionId);
    });
    tails.set(sessionId, tail);
    return sent;
  };
}
