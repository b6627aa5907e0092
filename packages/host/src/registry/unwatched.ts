import { UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { isDeviceStream } from "../history/store.ts";
import { isActive } from "../session/foreground.ts";
import type { DrivenSession } from "./driven-session.ts";

/**
 * Calls `expire` once a temporary shell has had no viewer, and has been idle, for `UNWATCHED_SHELL_MS`. It returns a
 * function that stops watching.
 */
export function whenUnwatchedAndIdle(driven: DrivenSession, expire: () => void): () => void {
  const { session, readers, output, clock } = driven;
  let cancelTimer: (() => void) | undefined;

  function restart(): void {
    cancelTimer?.();
    if (!readers.isEmpty) return;
    const { seq } = output;
    // A device's own stream has no program to ask about, so only its output shows that it is at work.
    const isAtWork = (): boolean => (isDeviceStream(driven) ? output.seq > seq : isActive(session));
    cancelTimer = clock.after(UNWATCHED_SHELL_MS, () => (!session.hasEnded && isAtWork() ? restart() : expire()));
  }

  // The end of a command starts the time again, so that its user can still come back for the result.
  const stops = [
    readers.changes.add(restart),
    session.marks.handlers.add(restart),
    session.subscribe({ end: restart }),
  ];
  restart();
  return () => {
    for (const stop of stops) stop();
    cancelTimer?.();
  };
}
