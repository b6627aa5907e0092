import { onAbort } from "../internal/async.ts";
import { randomId } from "../internal/bytes.ts";
import { fromJson, toJson } from "../wire/json.ts";
import { isJsonRpc, notification, RESTART } from "../wire/message.ts";
import { buildTransport, type Transport } from "./transport.ts";

/** A channel that passes only JSON, such as a VS Code webview's. */
export interface JsonChannel {
  /** Posts one plain object. */
  post(message: object): unknown;
  /** Adds a listener for everything on the channel, and returns its unsubscribe. */
  listen(listener: (message: unknown) => void): () => void;
  /** Closes the transport, for instance when the panel is disposed. */
  signal?: AbortSignal;
}

/** Each side names itself, because such a channel outlives a reload and reports nothing of it. */
const HELLO = "$/hello";

/**
 * A transport over a channel that it shares with the app's own messages, which it ignores. When the other side
 * reloads, the connection stays up: what the earlier page held is released, and the new one starts clean.
 */
export function jsonTransport({ post, listen, signal }: JsonChannel): Transport {
  return buildTransport((inbox) => {
    const instance = randomId();
    let other: unknown;

    const stopListening = listen((message) => {
      if (!isJsonRpc(message)) return;
      if (message.method !== HELLO) return inbox.decode(() => fromJson(message));
      const hello = Object(message.params);
      if (other !== undefined && other !== hello.instance) inbox.receive(notification(RESTART));
      other = hello.instance;
      if (!hello.isReply) post(notification(HELLO, { instance, isReply: true }));
    });
    const stopWatching = onAbort(signal, () => inbox.close());
    if (!signal?.aborted) post(notification(HELLO, { instance }));

    return {
      send: (message) => void post(toJson(message)),
      release() {
        stopListening();
        stopWatching();
      },
    };
  });
}
