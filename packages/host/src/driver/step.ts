import { canOnlyRead } from "./decide.ts";
import { MS } from "./durations.ts";
import type { DriverEvent, Sample } from "./events.ts";
import { judge } from "./judge.ts";
import { lineAfter } from "./persons-line.ts";
import { programFor } from "./profile.ts";
import { calmLacks, countSample, NO_STREAKS } from "./readiness.ts";
import type { DriverState, Setup, TurnState } from "./state.ts";

export function initialState(at: number, setup: Setup): DriverState {
  return {
    now: at,
    wakeAt: at,
    phase: { kind: "starting" },
    verdict: undefined,
    program: programFor(setup, undefined),
    startedAt: at,
    stirredAt: at,
    epoch: 0,
    version: 0,
    input: { kind: undefined, at: -Infinity, readAt: undefined },
    enter: undefined,
    output: { at: -Infinity, seq: 0 },
    screen: undefined,
    shell: "unmarked",
    isShellAdopted: false,
    report: { kind: "none", at: -Infinity },
    beforeInput: undefined,
    answered: undefined,
    turn: undefined,
    personsLine: { kind: "none" },
    sample: undefined,
    unjudged: undefined,
    streaks: NO_STREAKS,
    readyAt: undefined,
    loadingAt: -Infinity,
  };
}

/** The driver's one pure function. Each event adds a fact, and a sample with a screen as new as itself gets a verdict. */
export function step(before: DriverState, event: DriverEvent, setup: Setup): DriverState {
  const noted = { ...before, now: event.at, ...factsOf(before, event) };
  const { unjudged, screen } = noted;
  const canJudge = unjudged && screen && screen.seq >= unjudged.seq && noted.phase.kind !== "ended";
  const state = canJudge ? { ...noted, ...judge(noted, unjudged, screen, setup), unjudged: undefined } : noted;
  return canJudge || event.type === "sample" ? { ...state, wakeAt: state.now + sampleGapMs(state) } : state;
}

function factsOf(state: DriverState, event: DriverEvent): Partial<DriverState> {
  const { at } = event;
  const stirred = { stirredAt: at, wakeAt: at };
  const entered = (): Partial<DriverState> => ({
    enter: { at, seq: state.output.seq },
    shell: state.shell === "prompt" || state.shell === "continuation" ? "entered" : state.shell,
  });

  switch (event.type) {
    case "input":
      return {
        ...(event.hasEnter && entered()),
        beforeInput: state.screen,
        personsLine: lineAfter(state.personsLine, event),
        turn: state.turn && event.kind === "enter" ? afterEnter(state.turn) : state.turn,
        stirredAt: at,
        wakeAt: at + 1,
        epoch: state.epoch + 1,
        input: { kind: event.kind, at, readAt: undefined },
        streaks: NO_STREAKS,
        readyAt: state.readyAt ?? (event.kind === "raw" ? undefined : at),
      };
    case "output":
      return {
        ...(at - state.output.at >= MS.lull && stirred),
        // A quick answer is sampled at once, but a flood is not sampled piece by piece.
        ...(at - state.input.at < MS.tick && { wakeAt: at }),
        version: state.version + 1,
        output: { at, seq: event.seq },
        streaks: { ...state.streaks, calm: 0 },
      };
    case "resize":
      return { ...stirred, version: state.version + 1, screen: undefined };
    case "screen": {
      const { seq, summary } = event;
      const old = state.screen;
      if (old && seq < old.seq) return {};
      const [was, is] = [old?.summary, summary].map(
        (each) => each && [each.text, each.screen.cursor, each.scrolledRows],
      );
      const stillSince = old && JSON.stringify(was) === JSON.stringify(is) ? old.stillSince : at;
      const screen = { seq, summary, stillSince };
      return { screen, answered: stillAnswered({ ...state, screen }, state.answered) };
    }
    case "sample":
      return sampled({ ...state, now: at }, event.sample);
    case "mark": {
      const { mark } = event;
      const { turn } = state;
      const endsTurn = turn && turn.exitCode === undefined && mark.kind === "prompt";
      return {
        ...stirred,
        epoch: state.epoch + 1,
        shell: mark.kind,
        isShellAdopted: mark.kind === "prompt" ? mark.isAdopted === true : state.isShellAdopted,
        turn: endsTurn ? { ...turn, exitCode: mark.exitCode } : turn,
      };
    }
    case "word":
      if (event.word === "continuation") return { shell: "continuation" };
      if (event.word === "left") return { shell: "unmarked", isShellAdopted: false, epoch: state.epoch + 1 };
      // A hook enters the command that it has been handed. A line that it puts aside comes back at the next prompt.
      if (event.word === "taken") return { ...entered(), personsLine: { kind: "none" } };
      return event.word === "put-aside" ? entered() : {};
    case "report":
      return { ...stirred, report: { kind: "current", at } };
    case "reply": {
      // A program that was seen asleep may only have been waiting for this reply.
      const { unjudged, streaks } = state;
      return {
        unjudged: unjudged && { ...unjudged, kernel: { ...unjudged.kernel, hasUnreadInput: true } },
        streaks: { ...streaks, asleep: 0, calm: 0 },
      };
    }
    case "turn": {
      const { kind, input } = event;
      const number = (state.turn?.number ?? 0) + 1;
      const before = state.verdict;
      const prompt = before?.isContinuing ? state.turn?.prompt : before?.summary.beforeCursor;
      return { turn: { number, kind, input, before, prompt, entersLeft: event.enters ?? 1, exitCode: undefined } };
    }
    case "answered":
      return { answered: stillAnswered(state, state.beforeInput) };
    case "exit":
      return { phase: { kind: "ended" }, version: state.version + 1 };
  }
}

/** The status of a turn's earlier line is not that of the turn. */
function afterEnter(turn: TurnState): TurnState {
  const isOwnLine = turn.kind === "submit" && turn.entersLeft > 0 && turn.input.includes("\n");
  return { ...turn, entersLeft: turn.entersLeft - 1, ...(isOwnLine && { exitCode: undefined }) };
}

/** Gives `answered` back if its menu is still on the screen, and has not been asked again. */
function stillAnswered({ screen, program }: DriverState, answered: DriverState["screen"]): DriverState["screen"] {
  const [was, is] = [answered?.summary.menu, screen?.summary.menu];
  if (!answered || !screen || !was || was.context !== is?.context || was.selected !== is.selected) return undefined;
  // A program that has drawn the same screen once more is asking again. An agent redraws all the time.
  const isSame = screen.summary.text === answered.summary.text && screen.summary.title === answered.summary.title;
  const isRedrawn = screen.seq - answered.seq >= was.question.length + was.options.join("").length;
  return isSame && isRedrawn && !is.mayBeLeftOver === !was.mayBeLeftOver && program.profile.kind !== "agent"
    ? undefined
    : answered;
}

/** How many samples are taken in search of a steady one. After that, the program counts as running. */
const STEADY_TRIES = 6;

function sampled(state: DriverState, sample: Sample): Partial<DriverState> {
  const facts = countSample(state, sample);
  const { kernel } = sample;
  // A caller who hears that the program is waiting reads the screen next, so all of its output must be there.
  const isAtRest = facts.streaks.asleep >= 2 && !kernel.hasUnreadOutput;
  const isSteady = isAtRest || kernel.hasUnreadInput || ((kernel.reading ?? "no") === "no" && !kernel.isRunning);
  const unsteady = isSteady ? 0 : (state.streaks.unsteady + 1) % STEADY_TRIES;
  const reliable = isSteady ? sample : { ...sample, kernel: { ...kernel, isRunning: true } };
  return {
    ...facts,
    sample,
    streaks: { ...facts.streaks, unsteady },
    unjudged: state.unjudged ?? (sample.isForVerdict && unsteady === 0 ? reliable : undefined),
  };
}

/** The gap before the next sample. It is a tenth of the time since the last stir, unless a decision is near. */
function sampleGapMs(state: DriverState): number {
  const { now, sample, streaks, phase, verdict } = state;
  const kernel = sample?.kernel ?? {};
  const isToConfirm = streaks.unsteady > 0 || (streaks.calm > 0 && calmLacks(state));
  if (isToConfirm && canOnlyRead(kernel) && !kernel.hasUnreadOutput) return 0;
  // A program that is still running just after its output has usually all but finished.
  if (streaks.unsteady > 0) return Math.min(streaks.unsteady - 1, 2);
  if (isToConfirm) return MS.loopCalm / 4;
  const isNear = phase.kind === "finishing" || verdict?.menuInDoubtSince !== undefined;
  return Math.max(1, Math.min((now - state.stirredAt) / 10, isNear ? MS.tick : MS.frame));
}
