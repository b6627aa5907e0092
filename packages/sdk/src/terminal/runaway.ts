import type { DegenerateInfo } from "@pstdio/contract";
import { callHandler, childController } from "@pstdio/rpc/internal/async";
import type { SessionLink } from "./session-link.ts";

/** Notices a program that has gone off the rails, as a failing language model does. */
export interface SessionRunaway {
  /**
   * Called once for each episode of endless repetition or incoherent text. A handler added as soon as `spawn` resolves
   * hears every episode, and a later one those from then on. Returns its unsubscribe.
   */
  onDegenerateOutput(handler: (episode: DegenerateInfo) => void): () => void;
  /** The last episode, or `null` if there has been none. */
  getDegenerateInfo(): Promise<DegenerateInfo | null>;
}

export function sessionRunaway(session: SessionLink): SessionRunaway {
  async function listen(handler: (episode: DegenerateInfo) => void, signal: AbortSignal): Promise<void> {
    let after = session.isAtStart ? 0 : undefined;
    for (;;) {
      const { episodes, total, ended } = await session.watch("terminal.episodes", { after }, signal);
      for (const episode of episodes) if (!signal.aborted) callHandler(handler, episode);
      if (ended) return;
      after = total;
    }
  }

  return {
    onDegenerateOutput(handler) {
      const subscription = childController(session.signal);
      void listen(handler, subscription.signal)
        .catch((error) => subscription.signal.aborted || session.report(error))
        .then(() => subscription.abort());
      return () => subscription.abort();
    },
    getDegenerateInfo: () => session.call("terminal.lastEpisode", {}),
  };
}
