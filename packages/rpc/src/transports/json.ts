import { onAbort } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { fromJson, toJson } from "../wire/json.ts";
import { isJsonRpc, notification, RESTART } from "../wire/message.ts";
import { buildTransport, type Transport } from "./transport.ts";

/** A channel that passes only JSON, such as a VS Code webview's. */
export interface JsonChannel {
  /** Sends one plain object to the other side. */
  post(message: object): unknown;
  /** Adds a listener for every message on the channel, and returns a function that removes it. */
  listen(listener: (message: unknown) => void): () => void;
  /** Closes the transport when it fires, for instance when the panel is disposed of. */
  signal?: AbortSignal;
}

/** Each side announces a random id. The channel does not report a reload, so a new id is the only sign of one. */
const HELLO = "$/hello";

/**
 * A transport over a JSON-only channel. The app can send its own messages on the same channel, since whatever is not
 * JSON-RPC is ignored. Make the host's end before the webview loads, because such a channel drops what nobody hears.
 *
 * When the other side reloads, the transport stays open. The calls and sessions of the earlier page end, and the new
 * page starts clean.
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
