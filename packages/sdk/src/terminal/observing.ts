import { callHandler } from "@pstdio/plumbing/async";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle } from "./terminal-handle.ts";

/** What the host has observed of a program: whether it is waiting, and whether its output has run away. */
export function sessionObserving(
  session: SessionLink,
): Pick<TerminalHandle, "isWaitingForInput" | "onStateChange" | "onDegenerateOutput" | "getDegenerateInfo"> {
  return {
    isWaitingForInput: async () => (await session.ask("terminal.state", {}))?.waiting ?? "unsupported",
    onStateChange: (handler) =>
      session.subscribe(async (signal) => {
        let state = await session.ask("terminal.state", {}, signal);
        while (state && !signal.aborted) {
          callHandler(handler, structuredClone(state));
          state = await session.listen("terminal.state", { unless: state }, signal);
        }
      }).stop,
    onDegenerateOutput: (handler) =>
      session.subscribe(async (signal) => {
        let after = session.isAtStart ? 0 : undefined;
        for (;;) {
          const { episodes, total, ended } = await session.listen("terminal.episodes", { after }, signal);
          for (const episode of episodes) if (!signal.aborted) callHandler(handler, episode);
          if (ended) return;
          after = total;
        }
      }).stop,
    getDegenerateInfo: () => session.ask("terminal.lastEpisode", {}),
  };
}
