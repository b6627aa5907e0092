import type { Clock } from "../clock.ts";
import type { Session } from "./session.ts";

/** How soon after output the foreground is checked, since that is when it usually changes. */
const SOON_MS = 50;
/** The delay then doubles up to this, which still catches a program that takes over without printing. */
const IDLE_MS = 1000;

export function programOf({ channel, request }: Session): string {
  return channel?.program ?? request.command?.[0]?.split(/[\\/]/).pop() ?? "terminal";
}

export function titleOf(session: Session): string {
  return session.channel?.foreground?.()?.name ?? programOf(session);
}

/**
 * Whether closing a session would interrupt something. Only a shell that is known to be at its prompt is idle, so one
 * that has run `exec` or lost its hooks stays active.
 */
export function isActive({ marks, channel, wasStartUpInterrupted }: Session): boolean {
  const isJob = channel?.foreground?.()?.isJob;
  if (!marks.latest) return !wasStartUpInterrupted || isJob !== false;
  // Where a provider cannot name the foreground job, the marks alone decide.
  return marks.latest.kind !== "prompt" || isJob === true;
}

/** The name of an idle shell's job. It is `null` if there is none, and `""` if there may be one. */
function backgroundJobOf({ channel, marks }: Session): string | null {
  const foreground = channel?.foreground?.();
  if (foreground) return foreground.backgroundJob ?? null;
  return marks.hasNoJobs ? null : "";
}

/** Calls `check` soon after each output, and then less and less often, until `stop`. */
export function pollAfterOutput(clock: Clock, check: () => void): { noteOutput(): void; stop(): void } {
  let next: { delay: number; cancel(): void } | undefined;
  const checkAfter = (delay: number): void => {
    next?.cancel();
    const cancel = clock.after(delay, () => {
      checkAfter(Math.min(2 * delay, IDLE_MS));
      check();
    });
    next = { delay, cancel };
  };
  checkAfter(SOON_MS);
  return {
    noteOutput: () => void (next && next.delay > SOON_MS && checkAfter(SOON_MS)),
    stop() {
      next?.cancel();
      next = undefined;
    },
  };
}

/**
 * Reports the program's name when the session opens, and then the foreground program's whenever that changes.
 * `reportActivity` hears of each change in activity, and in a shell's background job. A session starts out active.
 */
export function watchForeground(
  session: Session,
  clock: Clock,
  report: (event: { kind: "title"; title: string }) => void,
  reportActivity?: (event: { kind: "activity"; active: boolean } | { kind: "job"; name: string | null }) => void,
): void {
  let title: string | undefined;
  let active = true;
  let job: string | null = null;
  let { latest: mark, hasNoJobs } = session.marks;
  let polling: ReturnType<typeof pollAfterOutput> | undefined;

  const update = (latest: string | undefined): void => {
    if (latest === undefined || latest === title) return;
    title = latest;
    report({ kind: "title", title });
  };
  const updateActivity = (): void => {
    ({ latest: mark, hasNoJobs } = session.marks);
    if (!reportActivity) return;
    // The job goes first, so that a shell which has just suspended a program is never seen as safe to close.
    const name = isActive(session) ? job : backgroundJobOf(session);
    if (name !== job) reportActivity({ kind: "job", name });
    job = name;
    if (isActive(session) === active) return;
    active = !active;
    reportActivity({ kind: "activity", active });
  };
  const check = (): void => {
    update(session.channel?.foreground?.()?.name);
    updateActivity();
  };

  session.subscribe({
    opened(channel) {
      update(programOf(session));
      // A quick shell has shown its prompt already, and may print nothing more.
      updateActivity();
      if (channel.foreground) polling = pollAfterOutput(clock, check);
    },
    data() {
      if (session.marks.latest !== mark || session.marks.hasNoJobs !== hasNoJobs) updateActivity();
      polling?.noteOutput();
      return undefined;
    },
    end: () => polling?.stop(),
  });
}
