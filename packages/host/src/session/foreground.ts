import type { Clock } from "../clock.ts";
import type { Session } from "./session.ts";

/** The first look after output, which is when the foreground usually changes. */
const SOON_MS = 50;
/** The looks then spread out to this, for a program that takes over without printing. */
const IDLE_MS = 1000;

function programOf({ channel, request }: Session): string {
  return channel?.program ?? request.command?.[0]?.split(/[\\/]/).pop() ?? "terminal";
}

export function titleOf(session: Session): string {
  return session.channel?.foreground?.()?.name ?? programOf(session);
}

/** Reports the program's name when the session opens, and then the foreground program's whenever that changes. */
export function watchForeground(
  session: Session,
  clock: Clock,
  report: (event: { kind: "title"; title: string }) => void,
): void {
  let title: string | undefined;
  let next: { delay: number; cancel(): void } | undefined;

  const update = (latest: string | undefined): void => {
    if (latest === undefined || latest === title) return;
    title = latest;
    report({ kind: "title", title });
  };
  const lookAfter = (delay: number): void => {
    next?.cancel();
    const cancel = clock.after(delay, () => {
      lookAfter(Math.min(2 * delay, IDLE_MS));
      update(session.channel?.foreground?.()?.name);
    });
    next = { delay, cancel };
  };

  session.subscribe({
    opened(channel) {
      update(programOf(session));
      if (channel.foreground) lookAfter(SOON_MS);
    },
    data() {
      if (next && next.delay > SOON_MS) lookAfter(SOON_MS);
      return undefined;
    },
    end: () => next?.cancel(),
  });
}
