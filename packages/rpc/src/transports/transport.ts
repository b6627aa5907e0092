import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, RpcError } from "../error.ts";
import { MAX_CALLS_IN_PROGRESS } from "../limits.ts";
import { type Counted, TRAFFIC } from "../traffic.ts";
import { CLOSE, isJsonRpc, type Message, notification } from "../wire/message.ts";

/** Carries whole messages, in order, between two peers. Implement it to run a peer over a wire of your own. */
export interface Transport {
  /** Sends one message. Throw an `invalid` `RpcError` to refuse only this one. Any other error ends the connection. */
  send(message: Message): void;
  /** Starts delivering messages. The peer calls it once. Call `onClose` when the connection ends, from either side. */
  listen(onMessage: (message: unknown) => void, onClose: (reason?: Error) => void): void;
  /** Ends the connection, and lets the other side know. Pass `reason` on if the wire can carry it. */
  close(reason?: Error): void;
}

/** What differs between the shipped transports. */
interface Wire {
  send(message: Message): void;
  release(reason?: Error): void;
  /** Set if the wire itself tells the other side of a close and its reason. Otherwise a message is sent for that. */
  readonly reportsClose?: boolean;
  /** How many bytes have arrived, on a wire that can see part of a message. Even a part is a sign of life. */
  bytesReceived?(): number;
}

/** Where a wire reports what happens to it. */
export interface Inbox {
  receive(message: unknown): void;
  /** Receives what `decode` returns. If that throws, the connection closes with the reason. */
  decode(decode: () => unknown): void;
  close(reason?: Error): void;
}

export function malformed(error: unknown): RpcError {
  return new RpcError("invalid", `Bad message: ${messageOf(error)}`);
}

/** Sends a message, and calls `close` if the transport has broken. It throws only if this one message was refused. */
export function sendOrClose(transport: Transport, message: Message, close: (reason: Error) => void): void {
  try {
    transport.send(message);
  } catch (error) {
    if (isRpcError(error, "invalid")) throw error;
    close(new RpcError("closed", messageOf(error)));
  }
}

/** Adds what every transport needs to a wire: holding messages until `listen`, and closing once, with a reason. */
export function buildTransport(connect: (inbox: Inbox) => Wire): Transport {
  let listener: { onMessage(message: unknown): void; onClose(reason?: Error): void } | undefined;
  let ending: { reason?: Error } | undefined;
  let wire: Wire | undefined;
  const early: unknown[] = [];

  const end = (reason: Error | undefined, announce: boolean): void => {
    if (ending) return;
    ending = { reason };
    try {
      if (announce && !wire?.reportsClose) wire?.send(notification(CLOSE, reason ? { reason: reason.message } : {}));
    } catch {
      // The wire is already gone, so there is nobody to tell.
    }
    wire?.release(reason);
    listener?.onClose(reason);
  };

  const inbox: Inbox = {
    receive(message) {
      if (ending) return;
      if (isJsonRpc(message) && message.method === CLOSE) {
        const { reason } = Object(message.params);
        end(typeof reason === "string" ? new RpcError("closed", reason) : undefined, false);
      } else if (listener) listener.onMessage(message);
      else if (early.push(message) > MAX_CALLS_IN_PROGRESS) inbox.close(new Error("Nothing is reading the messages"));
    },
    decode(decode) {
      let message: unknown;
      try {
        message = decode();
      } catch (error) {
        inbox.close(malformed(error));
      }
      inbox.receive(message);
    },
    close: (reason) => end(reason, true),
  };

  wire = connect(inbox);
  if (ending) wire.release(ending.reason);

  const transport: Transport & Counted = {
    [TRAFFIC]: () => ({ received: wire.bytesReceived?.() ?? 0 }),
    send(message) {
      if (!ending) wire.send(message);
    },
    listen(onMessage, onClose) {
      // Wait for a microtask, so that the caller can add its handlers first.
      void Promise.resolve().then(() => {
        for (const message of early) onMessage(message);
        early.length = 0;
        listener = { onMessage, onClose };
        if (ending) onClose(ending.reason);
      });
    },
    close: inbox.close,
  };
  return transport;
}
