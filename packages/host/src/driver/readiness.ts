// Tells when a program has taken its input and has finished drawing, so that the next key, or a read, can follow.
import { READY_TIMEOUT_MS, SETTLE_TIMEOUT_MS, UNREAD_TIMEOUT_MS } from "@pstdio/contract";
import { MS } from "./durations.ts";
import type { Sample } from "./events.ts";
import type { DriverState, Streaks } from "./state.ts";

/** How many calm samples must come in a row. An event loop needs more, unless it is a known line editor. */
const CALM_SAMPLES = { blocked: 2, otherwise: 5 };
/** How many samples in a row must find a program at work for it to be loading. One that polls is mostly asleep. */
const LOADING_SAMPLES = 3;

export const NO_STREAKS: Streaks = { unsteady: 0, running: 0, asleep: 0, ready: 0, calm: 0, calmSince: 0 };

/** Adds a sample to the streaks, and notes what it shows of the program's start and of the last input. */
export function countSample(
  state: DriverState,
  { kernel, epoch }: Sample,
): Pick<DriverState, "streaks" | "readyAt" | "loadingAt" | "input"> {
  const { now, input, output, streaks, readyAt, loadingAt } = state;
  if (epoch !== state.epoch) return { streaks: NO_STREAKS, readyAt, loadingAt, input };
  const { reading, isRunning, hasUnreadInput, hasUnreadOutput } = kernel;
  const hasPrinted = output.at > -Infinity;

  // Where the kernel cannot tell, output and silence are the only evidence.
  const isReading = reading
    ? reading !== "no"
    : readyAt !== undefined || hasPrinted || now - state.startedAt > MS.slowAnswer;
  const silenceMs = reading ? 0 : input.kind ? MS.blindCalm : MS.still;
  const isText = input.kind === "raw" || input.kind?.endsWith("paste");
  const echoMs = isText ? (reading ? (reading === "listening" ? MS.echo : 0) : MS.answer) : silenceMs;
  const isEchoDue = output.at < input.at && now - input.at < echoMs;

  const isReady = isReading && !isRunning && !hasUnreadInput && !isEchoDue;
  const isCalm = isReady && !hasUnreadOutput && now - output.at >= silenceMs;
  const running = isRunning ? streaks.running + 1 : 0;
  return {
    streaks: {
      ...streaks,
      running,
      asleep: isRunning || hasUnreadInput ? 0 : streaks.asleep + 1,
      ready: isReady ? streaks.ready + 1 : 0,
      calm: isCalm ? streaks.calm + 1 : 0,
      calmSince: streaks.calm > 0 ? streaks.calmSince : now,
    },
    readyAt: readyAt ?? (isReading ? now : undefined),
    loadingAt: running >= LOADING_SAMPLES && !hasPrinted ? now : loadingAt,
    input: input.readAt !== undefined || hasUnreadInput ? input : { ...input, readAt: now },
  };
}

/** Whether the program has yet to be calm for long enough. */
export function calmLacks({ now, sample, streaks, program }: DriverState): boolean {
  const reading = sample?.kernel.reading;
  if (reading === "blocked" || (reading && program.profile.prompts)) return streaks.calm < CALM_SAMPLES.blocked;
  return streaks.calm < CALM_SAMPLES.otherwise || now - streaks.calmSince < MS.loopCalm;
}

/** After a while, output no longer counts against calm: the program is one that never stops drawing. */
function isCalm(state: DriverState, began: number): boolean {
  const { now, readyAt = now, streaks } = state;
  const drawsOn = now - Math.max(began, readyAt) >= MS.answer && streaks.ready >= CALM_SAMPLES.otherwise;
  return drawsOn || !calmLacks(state);
}

/** Whether the next input may go: the program is ready for it, or the wait that began at `began` has run out. */
export function isReadyForInput(state: DriverState, began: number): boolean {
  const { now, startedAt, readyAt, loadingAt } = state;
  // A busy machine can take far longer than usual to load a program, and input that comes before that may be lost.
  const loadedBy = Math.min(loadingAt + SETTLE_TIMEOUT_MS, startedAt + UNREAD_TIMEOUT_MS);
  const startedBy =
    readyAt === undefined ? Math.max(startedAt + READY_TIMEOUT_MS, loadedBy) : readyAt + SETTLE_TIMEOUT_MS;
  return isCalm(state, began) || now >= Math.max(startedBy, began + SETTLE_TIMEOUT_MS);
}

/** Whether the screen shows the effect of the input so far. It does not wait long for a program that is not reading. */
export function hasSettled(state: DriverState, began: number): boolean {
  const { now, startedAt, readyAt, input, output, streaks } = state;
  const isDeaf =
    state.sample?.kernel.reading === "no" &&
    streaks.asleep >= 2 &&
    (output.at > -Infinity || now - startedAt >= SETTLE_TIMEOUT_MS) &&
    now - input.at >= MS.answer;
  const startedBy = readyAt === undefined ? startedAt + READY_TIMEOUT_MS : readyAt + MS.still;
  return isCalm(state, began) || isDeaf || now >= Math.max(startedBy, input.at + SETTLE_TIMEOUT_MS, began + MS.still);
}
