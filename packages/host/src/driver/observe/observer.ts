import type { ParamsOf, SessionState } from "@pstdio/contract";
import { ignorable, unlessAborted } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { ShownMenu } from "../../screen/menus/menu.ts";
import type { Session } from "../../session/session.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Activity } from "./activity.ts";
import { type AgentFacts, canOnlyRead, decide, type Evidence, owesDialog, wantedInput } from "./decide.ts";
import type { Kernel } from "./kernel.ts";
import { LiveMenu } from "./live-menu.ts";
import type { Interest, Schedule } from "./schedule.ts";

/** A program that limits its frame rate draws the result of its work this much later. */
const REDRAW_LAG_MS = 50;
/** The longest wait for that last frame, from a program that never stops drawing. */
const MAX_REDRAW_WAIT_MS = 300;
/** An agent may report that it is asking a few frames before it draws the question. */
const DIALOG_DUE_MS = 2000;

export interface ObservedParts {
  session: Session;
  screen: LiveScreen;
  activity: Activity;
  kernel: Kernel;
  schedule: Schedule;
  clock: Clock;
  agent: AgentFacts | undefined;
  /** Whether input is on its way to the device. */
  hasQueuedInput(): boolean;
}

export interface Observation {
  state: SessionState;
  /** The menu that the program is waiting on. */
  menu: ShownMenu | null;
  /** Whether it has reported that it wants permission, and a menu for that may still be on its way. */
  isMenuDue: boolean;
  /** Whether the state rests on the look of the screen alone. */
  isGuess: boolean;
  /** Whether a shell has marked the start of a command that shows no sign of taking keys, as `sleep` does not. */
  isPlainCommand: boolean;
  /** Whether the kernel sees a reader, and the screen shows an interface of its own. */
  isLiveInterface: boolean;
}

/** The one judge of what a driven program is doing. It gathers the evidence for `decide`, only while somebody asks. */
export class Observer {
  readonly liveMenu: LiveMenu;
  readonly #parts: ObservedParts;
  readonly #scheduled: Partial<Record<Interest, Promise<Observation>>> = {};
  #looking: Promise<Observation> | undefined;
  #following: Promise<Observation> | undefined;
  /** The count of inputs when the program was found waiting, for as long as it stays so. */
  #waitingSinceInput: number | undefined;
  /** Whether a turn has ended without a new report, so that the old one need not hold up the next turn too. */
  #isReportOutlived = false;
  #reportAt = -Infinity;
  /** Whether this is a coding agent that has yet to show that it can take a task. */
  #isStarting: boolean;
  /** When the screen was first seen with its present shape, and the count of inputs then. */
  #shapeSeen: { shape: Evidence["shape"]; inputs: number; at: number } | undefined;

  constructor(parts: ObservedParts) {
    this.#parts = parts;
    this.liveMenu = new LiveMenu(parts);
    this.#isStarting = parts.agent !== undefined;
    parts.screen.reactions.add(({ hasReported }) => {
      if (!hasReported) return;
      this.#isReportOutlived = false;
      this.#reportAt = parts.clock.elapsed();
    });
  }

  /** Whether the program has reported its status so lately that a dialog for it would be new, or still to come. */
  get hasJustReported(): boolean {
    return this.#parts.activity.since(this.#reportAt) < DIALOG_DUE_MS;
  }

  /** A look that begins after this call. All who ask during one look share the next. */
  now(): Promise<Observation> {
    if (this.#looking) {
      const follow = (): Promise<Observation> => {
        this.#following = undefined;
        return this.now();
      };
      this.#following ??= this.#looking.then(follow, follow);
      return this.#following;
    }
    this.#looking = this.#look().finally(() => {
      this.#looking = undefined;
    });
    return this.#looking;
  }

  /** The next look that the schedule allows. */
  next(interest: Interest, signal: AbortSignal): Promise<Observation> {
    const { schedule, activity } = this.#parts;
    const look = (): Promise<Observation> => {
      this.#scheduled[interest] = undefined;
      return this.now();
    };
    this.#scheduled[interest] ??= ignorable(schedule.untilDue(activity, interest).then(look));
    return unlessAborted(this.#scheduled[interest], signal);
  }

  /** Looks on behalf of the input that is first in the queue. Queued input does not count as work in these looks. */
  async *looksAhead(signal: AbortSignal): AsyncGenerator<Observation, never> {
    const { schedule, activity } = this.#parts;
    while (true) {
      yield (await this.#judge(() => false))[0];
      await unlessAborted(schedule.untilDue(activity, "wait"), signal);
    }
  }

  /** The menu that the program is waiting on now. */
  menu(): Promise<ShownMenu | null> {
    return this.liveMenu.find();
  }

  /** Waits for a menu that the program has announced and not yet drawn. */
  async untilMenuDrawn(signal: AbortSignal): Promise<void> {
    if (!this.hasJustReported) return;
    for await (const { isMenuDue } of this.looksAhead(signal)) if (!isMenuDue) return;
  }

  /** Waits for a coding agent that is starting to show its input box or its first question. */
  async untilStarted(signal: AbortSignal): Promise<void> {
    if (!this.#isStarting) return;
    for await (const { state } of this.looksAhead(signal)) if (state.waiting !== false || !this.#isStarting) return;
  }

  /** Whether this is a coding agent with a page or a dialog over its input box, for longer than a redraw takes. */
  async hidesInputBox(signal: AbortSignal): Promise<boolean> {
    const { agent, screen, clock, session, kernel } = this.#parts;
    if (!agent) return false;
    for (let waitedMs = 0; waitedMs < DIALOG_DUE_MS && !session.hasEnded; waitedMs += REDRAW_LAG_MS) {
      const { place, menu, isInterface } = await screen.glance();
      if (place || menu || !isInterface || canOnlyRead(await kernel.probe())) return false;
      await clock.pause(REDRAW_LAG_MS, signal);
    }
    return !session.hasEnded;
  }

  /** The program's state, once it differs from `unless`. It is `null` if it never will. */
  async stateOnceChanged({ unless }: ParamsOf<"terminal.state">, signal: AbortSignal): Promise<SessionState | null> {
    const summary = ({ waiting, foregroundProcess, wants, status }: SessionState): string =>
      JSON.stringify([
        waiting,
        foregroundProcess,
        [wants, status?.state, status?.kind, status?.message, status?.progress],
      ]);
    let { state } = await this.now();
    while (unless && summary(state) === summary(unless)) {
      if (this.#parts.session.hasEnded) return null;
      ({ state } = await this.next("watch", signal));
    }
    return state;
  }

  async #look(): Promise<Observation> {
    const { activity } = this.#parts;
    let [observation, isCertain] = await this.#judge();
    // Unless the kernel shows that the program has stopped, the frame with its result may be yet to come.
    if (observation.state.waiting === true && !isCertain && this.#waitingSinceInput !== activity.inputs) {
      await this.#lastFrame();
      [observation] = await this.#judge();
    }
    this.#waitingSinceInput = observation.state.waiting === true ? activity.inputs : undefined;
    return observation;
  }

  async #lastFrame(): Promise<void> {
    const { activity, clock } = this.#parts;
    const began = clock.elapsed();
    for (let leftMs = REDRAW_LAG_MS; leftMs >= 1 && activity.since(began) < MAX_REDRAW_WAIT_MS; ) {
      await clock.pause(leftMs);
      leftMs = REDRAW_LAG_MS - activity.since(activity.outputAt);
    }
  }

  #ageOf(shape: Evidence["shape"]): number {
    const { activity, clock } = this.#parts;
    const { inputs } = activity;
    if (this.#shapeSeen?.inputs !== inputs || this.#shapeSeen.shape !== shape)
      this.#shapeSeen = { shape, inputs, at: clock.elapsed() };
    return activity.since(this.#shapeSeen.at);
  }

  async #judge(hasQueuedInput = this.#parts.hasQueuedInput): Promise<[Observation, isCertain: boolean]> {
    const { session, screen, activity, agent } = this.#parts;
    const { inputs } = activity;
    const kernel = await this.#parts.kernel.steadyProbe();
    // Taken before the glance, so that the screen is at least as new as these.
    const { quietMs, hasOutputSinceEnter, hasEnterSinceMark, enterAt } = activity;
    const mark = session.marks.latest;
    const glance = session.hasEnded ? undefined : await screen.glance();
    if (!glance || !session.channel) return [ENDED, true];

    const foreground = session.channel.foreground?.();
    const menu = this.liveMenu.ifLive(glance.menu, kernel);
    const shape = menu ? "menu" : glance.place;
    const evidence: Evidence = {
      hasOwnInput: hasQueuedInput() || kernel.hasUnreadInput === true || activity.inputs !== inputs,
      report: this.#isReportOutlived ? undefined : glance.report,
      isAtMarkedPrompt: mark?.kind === "prompt" && !foreground?.isJob && !hasEnterSinceMark,
      showsHint: glance.showsHint,
      agent: agent && {
        ...agent,
        isStarting: this.#isStarting,
        hasWorked: glance.hasWorked,
        shapeAgeMs: this.#ageOf(shape),
      },
      kernel,
      shape,
      quietMs: Math.min(quietMs, activity.quietMs),
      sinceEnterMs: enterAt === undefined ? undefined : activity.since(enterAt),
      hasDrawnSinceEnter: hasOutputSinceEnter,
    };
    const { waiting, source } = decide(evidence);
    if (waiting === true && glance.report?.isStale) this.#isReportOutlived = true;
    if ((waiting !== false && !menu) || glance.hasWorked) this.#isStarting = false;
    const wants = waiting === true && wantedInput(evidence);
    const state: SessionState = {
      busy: waiting !== true,
      foregroundProcess: foreground?.name ?? null,
      waiting,
      ...(wants && { wants }),
      ...(glance.report && { status: glance.report.status }),
    };
    const observation = {
      state,
      menu: evidence.hasOwnInput ? null : menu,
      isMenuDue: owesDialog(evidence, glance.isInterface) && this.hasJustReported,
      isGuess: source === "shape" && kernel.reading === undefined,
      isPlainCommand: mark?.kind === "command" && !glance.isInterface && kernel.isCanonical !== false,
      isLiveInterface: glance.isInterface && kernel.reading !== undefined,
    };
    return [observation, canOnlyRead(kernel)];
  }
}

const ENDED: Observation = {
  state: { busy: true, foregroundProcess: null, waiting: "unsupported" },
  menu: null,
  isMenuDue: false,
  isGuess: false,
  isPlainCommand: false,
  isLiveInterface: false,
};
