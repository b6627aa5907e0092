import { OUTPUT_WINDOW_BYTES } from "@pstdio/contract";
import { textOf, WholeCharacters } from "@pstdio/contract/internal";
import { receiveStream, type StreamEvent } from "@pstdio/rpc";
import { onAbort, randomId } from "@pstdio/rpc/internal";
import type { SessionLink } from "./session-link.ts";

/** Output from `from` to `to` is no longer stored, so a handler that had fallen behind never gets it. */
export interface Gap {
  from: number;
  to: number;
}

interface Follower {
  /** Where to start. Without it, at the output's present end. */
  since: number | undefined;
  onText(text: string, seq: number): unknown;
  onGap(gap: Gap): void;
}

/** Delivers a session's output as text, resuming on each new connection. It resolves after the last of it. */
export function follow(session: SessionLink, { since, onText, onGap }: Follower, signal: AbortSignal): Promise<void> {
  let seq = since;
  const deliver = (bytes: Uint8Array): unknown => {
    if (bytes.length === 0) return undefined;
    seq = (seq ?? 0) + bytes.length;
    session.hasHeard = true;
    return onText(textOf(bytes), seq);
  };
  const seek = (event: StreamEvent): void => {
    if (event.kind !== "seek") return;
    const to = (event as StreamEvent & { seq: number }).seq;
    if (seq !== undefined && to > seq) onGap({ from: seq, to });
    seq = to;
  };

  return session.link.persist(async (host, peer) => {
    const stream = randomId();
    // A stream cuts its chunks wherever the credit ends.
    const characters = new WholeCharacters();
    let [cancel, stopWatching] = [(): void => {}, (): void => {}];
    try {
      await new Promise<void>((resolve, reject) => {
        cancel = receiveStream(
          peer,
          { id: stream, window: OUTPUT_WINDOW_BYTES },
          {
            data: (chunk) => deliver(characters.push(chunk)),
            event(event) {
              characters.flush();
              seek(event);
            },
            end() {
              deliver(characters.flush());
              resolve();
            },
            fail: reject,
          },
        );
        host.call("terminal.follow", { id: session.id, stream, since: seq }).catch(reject);
        stopWatching = onAbort(signal, () => {
          cancel();
          resolve();
        });
      });
    } finally {
      stopWatching();
      cancel();
    }
  }, signal);
}
