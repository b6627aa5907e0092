// What callers wait for, each as a pure function of a state that has just had a verdict.
import type { SessionState, Sighting } from "@pstdio/contract";
import { canOnlyRead } from "./decide.ts";
import { MS } from "./durations.ts";
import type { DriverState, Verdict } from "./state.ts";

export type JudgedState = DriverState & { verdict: Verdict };

/** The state as the API gives it. Input that is still queued counts as work here, though not for the queue itself. */
export function sessionState({ phase, verdict }: DriverState): SessionState {
  if (phase.kind === "ended" || !verdict) return { busy: true, foregroundProcess: null, waiting: "unsupported" };
  const { sample, summary } = verdict;
  const waiting = !sample.hasQueuedInput && (phase.kind === "unknown" ? "unsupported" : phase.kind === "waiting");
  const wants = waiting === true && phase.kind === "waiting" && phase.wants;
  return {
    busy: waiting !== true,
    foregroundProcess: sample.foreground?.name ?? null,
    waiting,
    ...(wants && { wants }),
    ...(summary.report && { status: summary.report.status }),
  };
}

export const isWaiting = (state: DriverState): boolean => sessionState(state).waiting === true;

/** Whether the program waits, as far as can be told from the screen's shape alone. */
export function isGuess({ phase, verdict }: JudgedState): boolean {
  return phase.kind === "waiting" && phase.because === "shape" && verdict.sample.kernel.reading === undefined;
}

/** How long the screen has looked the same, with no input, since `began`. */
export function stillMs({ now, screen, input, verdict }: JudgedState, began: number): number {
  return verdict.sample.hasQueuedInput ? 0 : now - Math.max(screen?.stillSince ?? now, input.at, began);
}

/** Whether the program has reported its status so lately that a dialog for it would be new, or still to come. */
export const hasJustReported = ({ now, report }: DriverState): boolean => now - report.at < MS.dialogDue;

/** Whether the verdict's `menu` can be relied on. It cannot while one is announced, half drawn, or not seen to be read. */
export function isMenuKnown(state: JudgedState): boolean {
  const { now, verdict } = state;
  const { evidence, summary, menuInDoubtSince: since, ranAt } = verdict;
  const { report, shape, kernel } = evidence;
  if (since !== undefined && now - Math.max(since, ranAt) < MS.frame && now - since < MS.answer) return false;
  const isAnnounced = report?.status.kind === "permission" && !report.isStale && hasJustReported(state);
  const hasRoomForDialog = shape === "field" || (shape === undefined && summary.isInterface);
  return !(isAnnounced && hasRoomForDialog && !kernel.isCanonical);
}

/** Whether this is an agent with a page or a dialog over its input box. */
export function hidesInputBox({ verdict: { evidence, summary } }: JudgedState): boolean {
  return !!evidence.agent && !summary.place && !summary.menu && summary.isInterface && !canOnlyRead(evidence.kernel);
}

/** Whether a shell has been replaced, as by `exec`: it has seemed so for longer than a mark takes, and is at rest. */
export function hasLostHooks({ now, phase, verdict: { unhookedSince = now } }: JudgedState): boolean {
  return phase.kind === "waiting" && now - unhookedSince >= MS.mark;
}

/**
 * Why a turn has ended, if it has. With `"input"` it is a wait for the program to want input, which does not know what
 * the screen showed before.
 */
export function endOfTurn(state: JudgedState, began: number, wait: "turn" | "input"): Sighting["evidence"] {
  const { now, phase, shell, verdict } = state;
  const turn = wait === "turn" ? state.turn : undefined;
  const { summary, sample } = verdict;
  const { waiting } = sessionState(state);
  if (waiting === false || !isMenuKnown(state)) return undefined;
  if (waiting === true) {
    if (turn?.exitCode !== undefined && shell !== "command") return "mark";
    return isGuess(state) ? "quiet" : "input";
  }

  // Silence ends a shell's command only if that is a full-screen program, or one that reads single keys.
  if (shell === "command" && !summary.isInterface && sample.kernel.isCanonical !== false) return undefined;
  const hasOpenedInterface = summary.isInterface && sample.kernel.reading !== undefined && !turn?.before?.isInterface;
  const enoughMs = turn?.before?.place && !hasOpenedInterface ? MS.longSilence : MS.quiet;
  // Silent work may have ended this instant, with its result not yet drawn.
  const hasLasted = phase.kind === "unknown" && now - phase.since >= MS.frame;
  return hasLasted && stillMs(state, began) >= enoughMs ? "quiet" : undefined;
}
