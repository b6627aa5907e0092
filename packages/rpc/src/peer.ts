import { isRpcError, RpcError } from "./error.ts";
import { type CallContext, type HandleOptions, IncomingCalls } from "./incoming.ts";
import { deferred } from "./internal/async.ts";
import { messageOf } from "./internal/errors.ts";
import { type Counted, TRAFFIC } from "./internal/traffic.ts";
import { type CallOptions, OutgoingCalls } from "./outgoing.ts";
import { malformed, sendOrClose, type Transport } from "./transports/transport.ts";
import { assertMessage, CANCEL, type Message, notification, RESTART } from "./wire/message.ts";
import { weigh } from "./wire/weigh.ts";

/** One end of a connection. Either end can call the other. */
export interface Peer extends Disposable {
  /** Resolves the handler's result, or rejects with an `RpcError`. It never hangs on a lost connection. */
  call<Result = unknown>(method: string, params?: unknown, options?: CallOptions<Result>): Promise<Result>;
  /** A call with no answer. It throws `invalid` if the message cannot be sent, and does nothing once closed. */
  notify(method: string, params?: unknown): void;
  /** Serves the calls and notifications of `method`, in place of any earlier handler. It returns its removal. */
  handle<Params = unknown>(
    method: string,
    handler: (params: Params, context: CallContext) => unknown,
    options?: HandleOptions,
  ): () => void;
  close(reason?: Error): void;
  /**
   * Fires, with a `closed` error as its reason, when the other side is gone. If that side only restarted, as a
   * reloaded webview does, the peer stays open and this is a fresh signal from then on.
   */
  readonly signal: AbortSignal;
  /** Resolves with the reason when the peer has closed for good. */
  readonly closed: Promise<RpcError>;
}

/** Makes a peer at once. Calls made before the transport is up are queued by it. */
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
      "closed",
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
