import { deferred } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError, RpcError } from "./error.ts";
import { type CallContext, type HandleOptions, IncomingCalls } from "./incoming.ts";
import { type CallOptions, OutgoingCalls } from "./outgoing.ts";
import { type Counted, TRAFFIC } from "./traffic.ts";
import { malformed, sendOrClose, type Transport } from "./transports/transport.ts";
import { assertMessage, CANCEL, type Message, notification, RESTART } from "./wire/message.ts";
import { weigh } from "./wire/weigh.ts";

/**
 * One end of a connection. Either end can call the other, and disposing of a peer closes it.
 *
 * Messages arrive, and their handlers start, in the order sent. They can hold JSON values and `Uint8Array`s, up to 4
 * MiB. A message that holds anything else is refused with `invalid`.
 */
export interface Peer extends Disposable {
  /**
   * Calls a method of the other side. It resolves the handler's result, or `null` if the handler returned nothing. It
   * rejects with an `RpcError`: `unavailable` for an unknown method, and `closed` if the connection ends first.
   */
  call<Result = unknown>(method: string, params?: unknown, options?: CallOptions<Result>): Promise<Result>;
  /** Calls a method and expects no answer. It throws `invalid` for a bad message, and does nothing after the close. */
  notify(method: string, params?: unknown): void;
  /**
   * Serves the calls and notifications of `method`, in place of any earlier handler. It returns a function that removes
   * the handler. A thrown `RpcError` reaches the caller as it is, and any other error as `failed`.
   */
  handle<Params = unknown>(
    method: string,
    handler: (params: Params, context: CallContext) => unknown,
    options?: HandleOptions,
  ): () => void;
  /**
   * Ends the connection. Every pending and later call, on both sides, rejects with `closed` and the message of
   * `reason`.
   */
  close(reason?: Error): void;
  /**
   * Fires, with a `closed` error as its reason, when the other side is gone. If that side only restarted, as a
   * reloaded webview does, the peer stays open and this is a fresh signal from then on.
   */
  readonly signal: AbortSignal;
  /** Resolves with the reason when the peer has closed for good. */
  readonly closed: Promise<RpcError>;
}

/**
 * Makes a peer on a transport. You can call at once, since the transport queues messages until its wire is up. Add your
 * handlers before you await anything, so that they are there for the first message.
 */
export function createPeer(transport: Transport): Peer {
  const closed = deferred<RpcError>();
  let closure: RpcError | undefined;
  let otherSide = new AbortController();
  let [received, sentBytes] = [0, 0];

  const send = (message: Message): void => {
    if (closure) return;
    sentBytes += weigh(message);
    sendOrClose(transport, message, close);
  };
  const outgoing = new OutgoingCalls(send);
  const incoming = new IncomingCalls(send, close);

  function forgetOtherSide(error: RpcError): void {
    const gone = otherSide;
    if (!closure) otherSide = new AbortController();
    outgoing.rejectAll(error);
    incoming.abortAll(error);
    gone.abort(error);
  }

  function close(reason?: Error): void {
    if (closure) return;
    closure = new RpcError(
      // A connection that was refused for its app's share may succeed later, as a busy call may.
      isRpcError(reason) && reason.reason === "share-used" ? "busy" : "closed",
      reason ? messageOf(reason) : "The connection is closed",
      undefined,
      isRpcError(reason) ? reason.reason : undefined,
    );
    forgetOtherSide(closure);
    closed.resolve(closure);
    transport.close(reason);
  }

  transport.listen((message) => {
    if (closure) return;
    received++;
    let weight: number;
    try {
      assertMessage(message);
      weight = weigh(message);
    } catch (error) {
      return close(malformed(error));
    }
    if (message.method === undefined) outgoing.settle(message);
    else if (message.method === CANCEL) incoming.cancel(Object(message.params).id);
    else if (message.method === RESTART) forgetOtherSide(new RpcError("closed", "The other side has restarted"));
    else incoming.start(message.method, message, weight);
  }, close);

  const peer: Peer & Counted = {
    [TRAFFIC]: () => ({ received: received + ((transport as Counted)[TRAFFIC]?.().received ?? 0), sentBytes }),
    call: <Result>(method: string, params?: unknown, options?: CallOptions<Result>) =>
      closure ? Promise.reject(closure) : outgoing.start<Result>(method, params, options),
    notify: (method, params) => send(notification(method, params)),
    handle: (method, handler, options) => incoming.handle(method, handler, options),
    close,
    get signal() {
      return otherSide.signal;
    },
    closed: closed.promise,
    [Symbol.dispose]: () => close(),
  };
  return peer;
}
