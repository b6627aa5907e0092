import { RpcError } from "@pstdio/rpc";
import { callHandler, childController, Handlers } from "@pstdio/rpc/internal/async";
import { textOf } from "@pstdio/rpc/internal/bytes";
import type { SessionLink } from "./session-link.ts";
import { receiveOutput } from "./stream.ts";

/** A handle's output and its end. Each `on…` takes many handlers, and returns its unsubscribe. */
export interface SessionOutput {
  /**
   * Hears output as text, escape sequences included, never splitting a character. `seq` is the offset in bytes of the
   * chunk's end. A handler added as soon as `spawn` resolves starts at the first byte, and a later one at `since` or
   * else now. Return a promise to slow the program until it settles.
   */
  onData(handler: (chunk: string, seq: number) => unknown, options?: { since?: number }): () => void;
  /** Hears of output that a data handler missed, because it had stopped for so long that history no longer holds it. */
  onGap(handler: (gap: Gap) => void): () => void;
  /** Called once, after the last output, with the exit code or the signal. Both are `null` if the session was lost. */
  onExit(handler: (code: number | null, signal: string | null) => void): () => void;
  /** Hears why the handle lost its session: a broken device, a lost connection or a revoked capability. */
  onError(handler: (error: RpcError) => void): () => void;
  /** The latest output, about 64 KiB at most, and only what came after `since` if that is given. */
  getOutput(options?: { since?: number }): Promise<string>;
}

export function sessionOutput(session: SessionLink): SessionOutput {
  const gaps = new Handlers<[Gap]>();
  const following = new Set<Promise<void>>();
  // A turn later, since this call also tells the host that no more handlers want the first byte.
  const exit = session.started
    .then(() => session.watch("terminal.exit", {}))
    .catch((error) => {
      session.report(error);
      return { code: null, signal: null };
    });

  return {
    onData(handler, { since = session.isAtStart ? 0 : undefined } = {}) {
      if (since !== undefined && !(Number.isSafeInteger(since) && since >= 0)) {
        throw new RpcError("invalid", `since must be an integer of 0 or more, got ${since}`);
      }
      const subscription = childController(session.signal);
      const onText = (text: string, seq: number): unknown => callHandler(handler, text, seq);
      const done = follow(session, { since, onText, onGap: (gap) => gaps.emit(gap) }, subscription.signal)
        .catch((error) => subscription.signal.aborted || session.report(error))
        .then(() => {
          following.delete(done);
          subscription.abort();
        });
      following.add(done);
      return () => subscription.abort();
    },
    onGap: (handler) => gaps.add(handler),
    onExit(handler) {
      const once = new Handlers<Parameters<typeof handler>>();
      void exit.then(async ({ code, signal }) => {
        while (following.size > 0) await Promise.all(following);
        if (!session.signal.aborted) once.emit(code, signal);
      });
      return once.add(handler);
    },
    onError: (handler) => session.errors.add(handler),
    getOutput: ({ since } = {}) => session.call("terminal.output", { since }),
  };
}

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
