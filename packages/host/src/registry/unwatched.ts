import { UNWATCHED_SHELL_MS } from "@pstdio/contract";
import { ignorable, onAbort } from "@pstdio/plumbing/async";
import { stateOnceChanged } from "../driver/turns/waits.ts";
import { isDeviceStream } from "../history/store.ts";
import { isActive } from "../session/foreground.ts";
import type { DrivenSession } from "./driven-session.ts";

/**
 * Calls `expire` once a temporary shell has had no viewer for `UNWATCHED_SHELL_MS`, and is idle. It returns a function
 * that stops watching.
 */
export function whenUnwatchedAndIdle(driven: DrivenSession, expire: () => void): () => void {
  const { session, readers, output, clock } = driven;
  let period = new AbortController();

  function restart(): void {
    period.abort(null);
    if (!readers.isEmpty) return;
    period = new AbortController();
    const [{ signal }, { seq }] = [period, output];
    const decide = async (): Promise<void> => {
      const mayExpire = await isIdle(driven, seq, signal);
      if (signal.aborted) return;
      if (mayExpire) expire();
      else restart();
    };
    onAbort(
      signal,
      clock.after(UNWATCHED_SHELL_MS, () => void ignorable(decide())),
    );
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
    period.abort(null);
  };
}

/** Whether there is evidence that the shell is doing nothing. `seq` is how much it had printed a period ago. */
async function isIdle(driven: DrivenSession, seq: number, signal: AbortSignal): Promise<boolean> {
  const { session, driver, output } = driven;
  if (session.hasEnded) return true;
  if (session.marks.latest) return !isActive(session);
  // A device's own stream has no program to ask about, so only its output shows that it is at work.
  if (isDeviceStream(driven)) return output.seq === seq;
  if (session.channel?.foreground?.()?.isJob) return false;
  return (await stateOnceChanged(driver, undefined, signal))?.waiting === true;
}
