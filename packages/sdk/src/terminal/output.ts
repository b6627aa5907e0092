import { callHandler, Handlers } from "@pstdio/contract/internal";
import { RpcError } from "@pstdio/rpc";
import { childController } from "@pstdio/rpc/internal";
import { follow, type Gap } from "./follow.ts";
import type { SessionLink } from "./session-link.ts";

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
  /** Called once, after the last output. The code is `null` after a signal, or when the host or the device is lost. */
  onExit(handler: (code: number | null) => void): () => void;
  /** Hears why the handle lost its session: a broken device, a lost connection or a revoked capability. */
  onError(handler: (error: RpcError) => void): () => void;
  /** The latest output, about 64 KiB at most, and only what came after `since` if that is given. */
  getOutput(options?: { since?: number }): Promise<string>;
}

export function sessionOutput(session: SessionLink): SessionOutput {
  const gaps = new Handlers<[Gap]>();
  const following = new Set<Promise<void>>();
  // A turn later, since this call also tells the host that no more handlers want the first byte.
  const exit = session.started.then(() => session.watch("terminal.exit", {}));
  const exitCode = exit.then(
    ({ code }) => code,
    (error) => {
      session.report(error);
      return null;
    },
  );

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
      const once = new Handlers<[number | null]>();
      void exitCode.then(async (code) => {
        while (following.size > 0) await Promise.all(following);
        if (!session.signal.aborted) once.emit(code);
      });
      return once.add(handler);
    },
    onError: (handler) => session.errors.add(handler),
    getOutput: ({ since } = {}) => session.call("terminal.output", { since }),
  };
}
