import {
  type Exit,
  OUTPUT_WINDOW_BYTES,
  type TerminalSessionEvent,
  type TerminalSessionOperation,
} from "@pstdio/contract";
import { Handlers } from "@pstdio/contract/internal";
import { type Peer, receiveStream } from "@pstdio/rpc";
import { orderedInput } from "./ordered-input.ts";

/** The name of both the method and the scope of its events. */
export const SCOPE = "terminal.session";

export type BridgeEvent = TerminalSessionEvent | { kind: "activity"; active: boolean };

export type ScopedEvent = BridgeEvent & { sessionId: string };

/** A webview's way to its host. */
export interface GuestHost {
  call(method: string, params?: unknown): Promise<unknown>;
  /** Listens to the host's events in `scope`, and returns the unsubscribe. A handler's promise holds back more output. */
  onEvent(scope: string, handler: (event: unknown) => unknown): () => void;
}

/**
 * A `GuestHost` over a peer. It acknowledges output as its handlers settle, splits large writes, and reports a lost
 * connection to each open session as an `error` and then an `exit`.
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
