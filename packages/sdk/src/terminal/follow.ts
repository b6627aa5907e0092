import { textOf } from "@pstdio/contract/internal";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";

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
export async function follow(
  session: SessionLink,
  { since, onText, onGap }: Follower,
  signal: AbortSignal,
): Promise<void> {
  let seq = since;
  await receiveOutput(
    session.link,
    {
      open: (host, stream, signal) => host.call("terminal.follow", { id: session.id, stream, since: seq }, { signal }),
      data(bytes) {
        seq = (seq ?? 0) + bytes.length;
        session.isAtStart = false;
        return onText(textOf(bytes), seq);
      },
      event(event) {
        if (event.kind !== "seek" || !("seq" in event)) return;
        const to = Number(event.seq);
        if (seq !== undefined && to > seq) onGap({ from: seq, to });
        seq = to;
      },
    },
    signal,
  );
}
