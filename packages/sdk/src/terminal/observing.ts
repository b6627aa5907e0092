import { callHandler } from "@pstdio/rpc/internal/async";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";

/** What the host has observed of a program: whether it is waiting, and whether its output has run away. */
export function sessionObserving(
  session: SessionLink,
): Pick<TerminalHandle, "isWaitingForInput" | "onStateChange" | "onDegenerateOutput" | "getDegenerateInfo"> {
  return {
    isWaitingForInput: async () => (await session.call("terminal.state", {}))?.waiting ?? "unsupported",
    onStateChange: (handler) =>
      session.subscribe(async (signal) => {
        let state = await session.watch("terminal.state", {}, signal);
        while (state && !signal.aborted) {
          callHandler(handler, structuredClone(state));
          state = await session.watch("terminal.state", { unless: state, inDetail: true }, signal);
        }
      }).stop,
    onDegenerateOutput: (handler) =>
      session.subscribe(async (signal) => {
        let after = session.isAtStart ? 0 : undefined;
        for (;;) {
          const { episodes, total, ended } = await session.watch("terminal.episodes", { after }, signal);
          for (const episode of episodes) if (!signal.aborted) callHandler(handler, episode);
          if (ended) return;
          after = total;
        }
      }).stop,
    getDegenerateInfo: () => session.call("terminal.lastEpisode", {}),
  };
}
