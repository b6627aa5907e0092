import { isRpcError, RpcError } from "../error.ts";
import { messageOf } from "../internal/errors.ts";
import { type Counted, TRAFFIC } from "../internal/traffic.ts";
import { MAX_CALLS_IN_PROGRESS } from "../limits.ts";
import { CLOSE, isJsonRpc, type Message, notification } from "../wire/message.ts";

/** Carries whole messages, in order, between two peers. */
export interface Transport {
  /** Throwing an `invalid` `RpcError` refuses this message alone. Any other exception ends the connection. */
  send(message: Message): void;
  /** Called once. `onClose` fires when the connection ends, from either side. */
  listen(onMessage: (message: unknown) => void, onClose: (reason?: Error) => void): void;
  close(reason?: Error): void;
}

/** What differs between the shipped transports. */
interface Wire {
  send(message: Message): void;
  release(reason?: Error): void;
  /** The wire tells the other side of a close and its reason, so no message has to. */
  readonly reportsClose?: boolean;
  /** The bytes that have arrived, where a message can be seen to come in pieces. */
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

/** Sends, and closes the transport if it breaks. It throws only the refusal of this one message. */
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
      // Not at once: the caller has yet to add its handlers.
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
