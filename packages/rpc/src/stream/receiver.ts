import { isThenable, onAbort } from "@pstdio/plumbing/async";
import { isBytes } from "@pstdio/plumbing/bytes";
import { type RpcError, toRpcError } from "../error.ts";
import type { Peer } from "../peer.ts";
import { fromWireError } from "../wire/message.ts";
import { costOf, creditMethod, itemMethod, type StreamEvent, type StreamItem, type StreamOptions } from "./protocol.ts";

/** Credit goes back in this many parts of the window: few enough that an echoed key costs no second message. */
const GRANTS_PER_WINDOW = 8;

/** Where a stream arrives, in order. Exactly one of `end` and `fail` is called, unless the stream is cancelled. */
export interface StreamSink {
  /** If it returns a promise, the chunk's credit goes back only when that settles. */
  data(chunk: Uint8Array): unknown;
  /** Takes an event, after the bytes that were written before it. It may return a promise, as `data` may. */
  event?(event: StreamEvent): unknown;
  /** Called after the last chunk, with the value that the sender ended the stream with. */
  end(value: unknown): void;
  /** Called when the sender fails the stream, breaks its rules, or is lost. */
  fail(error: RpcError): void;
}

/** Opens the receiving end of a stream, and returns a way to cancel it. */
export function receiveStream(peer: Peer, { id, window, lockstep }: StreamOptions, sink: StreamSink): () => void {
  const { signal } = peer;
  const method = creditMethod(id);
  let isOpen = true;
  let credit = window;
  let consumed = 0;
  let stopWatching: (() => void) | undefined;

  const close = (): void => {
    isOpen = false;
    stopListening();
    stopWatching?.();
  };
  const cancel = (): void => {
    if (!isOpen) return;
    close();
    peer.notify(method, { cancel: true });
  };

  const release = (cost: number): void => {
    consumed += cost;
    if (!isOpen || (!lockstep && consumed < window / GRANTS_PER_WINDOW)) return;
    const bytes = consumed;
    consumed = 0;
    credit += bytes;
    peer.notify(method, { bytes });
  };

  const consume = (item: StreamItem): void => {
    const { data, event } = item;
    if (lockstep && isBytes(data) && data.length > 0 && credit < window) {
      throw new Error("The sender sent a second chunk before the first was acknowledged");
    }
    const cost = costOf(item, credit);
    credit -= cost;
    const result = data?.length ? sink.data(data) : sink.event?.(event as StreamEvent);
    const done = (): void => release(cost);
    if (isThenable(result)) result.then(done, done);
    else done();
  };

  const stopListening = peer.handle(itemMethod(id), (params) => {
    const item: StreamItem = Object(params);
    if ("end" in item || item.error) {
      close();
      if (item.error) sink.fail(fromWireError(item.error));
      else sink.end(item.end);
      return;
    }
    try {
      consume(item);
    } catch (error) {
      cancel();
      sink.fail(toRpcError(error));
    }
  });
  stopWatching = onAbort(signal, () => {
    close();
    sink.fail(signal.reason);
  });
  return cancel;
}
