import type { SessionState } from "@pstdio/contract";
import { callHandler, childController } from "@pstdio/rpc/internal/async";
import type { SessionLink } from "./session-link.ts";

/** What a handle's program is doing. */
export interface SessionObserving {
  /** `true` only on evidence that it is waiting, `false` while something runs, `"unsupported"` if the host cannot tell. */
  isWaitingForInput(): Promise<SessionState["waiting"]>;
  /** Hears the present state, and then each change. It returns its unsubscribe. */
  onStateChange(handler: (state: SessionState) => void): () => void;
}

export function sessionState(session: SessionLink): SessionObserving {
  return {
    isWaitingForInput: async () => (await session.call("terminal.state", {}))?.waiting ?? "unsupported",
    onStateChange(handler) {
      const subscription = childController(session.signal);
      const { signal } = subscription;
      const listen = async (): Promise<void> => {
        let state = await session.watch("terminal.state", {}, signal);
        while (state && !signal.aborted) {
          callHandler(handler, structuredClone(state));
          state = await session.watch("terminal.state", { unless: state, inDetail: true }, signal);
        }
      };
      void listen()
        .catch((error) => signal.aborted || session.report(error))
        .finally(() => subscription.abort());
      return () => subscription.abort();
    },
  };
}
