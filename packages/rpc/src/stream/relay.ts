import { childController, onAbort } from "@pstdio/plumbing/async";
import { toRpcError } from "../error.ts";
import type { Peer } from "../peer.ts";
import { fromWireError, toWireError } from "../wire/message.ts";
import { costOf, creditMethod, itemMethod, type StreamCredit, type StreamEvent, type StreamItem } from "./protocol.ts";

/** The checks of a relay whose sender is not trusted. A sender that fails one loses the stream. */
export interface RelayGuard {
  /** The stream's window, which the sender may not overrun. */
  window: number;
  /** Gives the event to pass on, or throws. */
  event(event: StreamEvent): StreamEvent;
  /** Gives the last value to pass on, or throws. */
  end(value: unknown): unknown;
  /** Called once, when the stream is over. */
  done(): void;
}

/**
 * Passes one stream from a peer that sends it to a peer that receives it, without buffering. If the sender goes away,
 * the stream fails with the error that `loss` gives. It returns a function that cancels the stream.
 */
export function relayStream(
  sender: Peer,
  receiver: Peer,
  id: string,
  loss: () => Error,
  guard?: RelayGuard,
): () => void {
  const [items, credits] = [itemMethod(id), creditMethod(id)];
  const over = childController(receiver.signal);
  let inFlight = 0;

  function checked(item: StreamItem, { window, event, end }: RelayGuard): StreamItem {
    if (item.error) return { error: toWireError(fromWireError(item.error)) };
    if ("end" in item) return { end: end(item.end) };
    inFlight += costOf(item, window - inFlight);
    return item.data?.length ? { data: item.data } : { event: event(item.event as StreamEvent) };
  }
  function pass(item: StreamItem): void {
    receiver.notify(items, item);
    if ("end" in item || item.error) over.abort();
  }
  function passItem(item: StreamItem): void {
    try {
      pass(guard ? checked(Object(item), guard) : item);
    } catch (error) {
      sender.notify(credits, { cancel: true });
      pass({ error: toWireError(toRpcError(error)) });
    }
  }
  function passCredit(credit: StreamCredit | undefined): void {
    if (Number.isInteger(credit?.bytes)) inFlight = Math.max(0, inFlight - Math.max(0, credit?.bytes ?? 0));
    sender.notify(credits, { bytes: credit?.bytes, cancel: credit?.cancel });
    if (credit?.cancel) over.abort();
  }

  onAbort(over.signal, () => guard?.done());
  onAbort(over.signal, sender.handle(items, passItem));
  onAbort(over.signal, receiver.handle(credits, passCredit));
  onAbort(
    over.signal,
    onAbort(sender.signal, () => pass({ error: toWireError(loss()) })),
  );
  return () => {
    if (!over.signal.aborted) passCredit({ cancel: true });
  };
}
