import { childController, onAbort } from "@pstdio/plumbing/async";
import type { Peer } from "../peer.ts";
import { toWireError } from "../wire/message.ts";
import { creditMethod, itemMethod, type StreamCredit, type StreamItem } from "./protocol.ts";

/**
 * Passes one stream from a peer that sends it to a peer that receives it, without buffering. If the sender goes away,
 * the stream fails with the error that `loss` gives. It returns a function that cancels the stream.
 */
export function relayStream(sender: Peer, receiver: Peer, id: string, loss: () => Error): () => void {
  const [items, credits] = [itemMethod(id), creditMethod(id)];
  const over = childController(receiver.signal);
  const stop = (): void => over.abort();
  const passItem = (item: StreamItem): void => {
    receiver.notify(items, item);
    if ("end" in item || item.error) stop();
  };
  const passCredit = (credit: StreamCredit | undefined): void => {
    sender.notify(credits, { bytes: credit?.bytes, cancel: credit?.cancel });
    if (credit?.cancel) stop();
  };
  onAbort(over.signal, sender.handle(items, passItem));
  onAbort(over.signal, receiver.handle(credits, passCredit));
  onAbort(
    over.signal,
    onAbort(sender.signal, () => passItem({ error: toWireError(loss()) })),
  );
  return () => {
    if (!over.signal.aborted) passCredit({ cancel: true });
  };
}
