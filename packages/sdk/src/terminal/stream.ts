import { type HostCaller, OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { childController, onAbort, pause } from "@pstdio/plumbing/async";
import { randomId, WholeCharacters } from "@pstdio/plumbing/bytes";
import { isRpcError, receiveStream, type StreamEvent } from "@pstdio/rpc";
import type { Link } from "./link.ts";

/** The gap before a stream is opened again, in case it keeps on failing. */
const REOPEN_MS = 25;

interface SessionStream {
  /** Asks the host for the stream. It is called again on each new connection. */
  open(host: HostCaller, stream: string, signal: AbortSignal): Promise<unknown>;
  /** Takes a chunk, which is never empty and never ends inside a character. */
  data(bytes: Uint8Array): unknown;
  event(event: StreamEvent): unknown;
  /** Called when the connection is lost and another is being tried. */
  lost?(): void;
}

/** Receives a session's output across reconnections. It resolves the stream's last value, or nothing on an abort. */
export async function receiveOutput(link: Link, sink: SessionStream, signal: AbortSignal): Promise<unknown> {
  while (!signal.aborted) {
    try {
      return await receiveUntilMoved(link, sink, signal);
    } catch (error) {
      // An ended session has moved from the keeper to the store, or the host has lost its link to a far keeper.
      if (!isRpcError(error) || !Object(error.data).canReopen) throw error;
      if (error.reason === "unreachable") sink.lost?.();
      await pause(REOPEN_MS);
    }
  }
  return undefined;
}

function receiveUntilMoved(link: Link, sink: SessionStream, signal: AbortSignal): Promise<unknown> {
  const deliver = (bytes: Uint8Array): unknown => bytes.length > 0 && sink.data(bytes);
  return link.persist(
    async (host, peer) => {
      const id = randomId();
      const attempt = childController(signal);
      // Flow control may cut a chunk in the middle of a character.
      const characters = new WholeCharacters();
      try {
        return await new Promise((resolve, reject) => {
          const cancel = receiveStream(
            peer,
            { id, window: OUTPUT_WINDOW_BYTES },
            {
              data: (chunk) => deliver(characters.push(chunk)),
              event(event) {
                deliver(characters.flush());
                return sink.event(event);
              },
              end(value) {
                deliver(characters.flush());
                resolve(value);
              },
              fail: reject,
            },
          );
          onAbort(attempt.signal, () => {
            cancel();
            resolve(undefined);
          });
          sink.open(host, id, attempt.signal).catch(reject);
        });
      } finally {
        attempt.abort();
        if (peer.signal.aborted && !signal.aborted && link.reconnects) sink.lost?.();
      }
    },
    signal,
    { outwaitsKeeper: true },
  );
}
