import type { SessionState } from "@pstdio/contract";
import type { Profile } from "@pstdio/terminal-rules/profiles";
import type { ShownMenu } from "../screen/menus/menu.ts";
import type { ScreenSummary } from "../screen/summary.ts";
import type { Evidence, Source } from "./decide.ts";
import type { InputKind, Sample } from "./events.ts";

/** What the program is doing, by the latest verdict. */
export type Phase =
  /** There has been no verdict yet, or an agent has yet to show that it can take a task. */
  | { kind: "starting" }
  | { kind: "working"; because: Source }
  /** It has begun to wait, and the frame with its result may be yet to come. */
  | { kind: "finishing"; since: number; epoch: number }
  | { kind: "waiting"; because: Source; wants: SessionState["wants"]; epoch: number }
  | { kind: "unknown"; since: number }
  | { kind: "ended" };

/** A sample and the screen beside it, with what was made of them. Every member is true of the same moment. */
export interface Verdict {
  at: number;
  sample: Sample;
  summary: ScreenSummary;
  evidence: Evidence;
  /** The menu that the program is waiting on, and not one that is only left on the screen. */
  menu: ShownMenu | null;
  /** Since when there may have been a menu that cannot be confirmed. */
  menuInDoubtSince: number | undefined;
  /** When a process was last seen on a processor. */
  ranAt: number;
  /** Since when the screen has had its present shape, with no input. */
  shapeSince: number;
  /** Whether the cursor is at a prompt for the rest of a command or a block. */
  isContinuing: boolean;
  /** Since when a shell has seemed to have lost its hooks. */
  unhookedSince: number | undefined;
}

/** Counts of samples in a row. One sample proves little: it is not atomic, and a runtime's threads start and stop. */
export interface Streaks {
  /** Samples that could not yet be relied on. */
  unsteady: number;
  /** Samples in which a process was on a processor, and samples in which none was. */
  running: number;
  asleep: number;
  /** Samples in which the program was reading, had taken all of its input and had echoed it. */
  ready: number;
  /** Those of them in which it was not drawing either, and the time of the first. */
  calm: number;
  calmSince: number;
}

/** Where a shell with the hooks is. It is `"entered"` from an Enter at its prompt until its next mark. */
export type ShellStage = "unmarked" | "prompt" | "entered" | "continuation" | "command";

/** What a person has done to the line since it was last entered or dropped. */
export type PersonsLine =
  | { kind: "none" }
  /** They pressed Enter last, so a continuation prompt is theirs. */
  | { kind: "entered" }
  /** `end` is the end of what they typed. `isEdited` says that other keys may have moved it, or recalled another line. */
  | { kind: "typing"; end: string; length: number; isEdited: boolean };

/** The latest `submit` or `run`. */
export interface TurnState {
  number: number;
  kind: "submit" | "run";
  input: string;
  /** The verdict just before the turn's input. */
  before: Verdict | undefined;
  /** The prompt at which the input began, also if this turn only continues a block. */
  prompt: string | undefined;
  /** How many Enters its input still needs. It is below 0 after any further one, such as the end of a block. */
  entersLeft: number;
  /** The status at the shell's first prompt since then. */
  exitCode: number | undefined;
}

/** All that the driver knows of a program. Times are by the clock's `elapsed`, and `-Infinity` is never. */
export interface DriverState {
  /** The time of the latest event. */
  now: number;
  /** When the next sample is due, if anybody is waiting. */
  wakeAt: number;
  phase: Phase;
  verdict: Verdict | undefined;
  /** The foreground program's profile. An agent is `"starting"` until it first waits at its input box. */
  program: { profile: Profile; stage: "starting" | "started" };

  startedAt: number;
  /** When there was last input, a mark, a report, or output after a lull. Samples are frequent just after that. */
  stirredAt: number;
  /** Rises with each input and each mark. */
  epoch: number;
  /** Rises whenever the screen may have changed. */
  version: number;
  input: { kind: InputKind | undefined; at: number; readAt: number | undefined };
  /** The latest Enter, with the length of the output then. */
  enter: { at: number; seq: number } | undefined;
  output: { at: number; seq: number };
  /** The latest summary, and since when the screen has looked like that. A resize leaves it without one. */
  screen: { seq: number; summary: ScreenSummary; stillSince: number } | undefined;
  shell: ShellStage;
  /** Whether that shell was adopted. The kernel then shows it as a job of another, or shows only a relay. */
  isShellAdopted: boolean;
  /** When the program last reported its status. A report is `"outlived"` once a turn has ended without a new one. */
  report: { kind: "none" | "outlived" | "current"; at: number };
  /** The screen as it was when the latest input was sent. */
  beforeInput: DriverState["screen"];
  /** The screen on which a menu was last answered, for as long as that menu stays there and is not asked again. */
  answered: DriverState["screen"];
  turn: TurnState | undefined;
  personsLine: PersonsLine;

  sample: Sample | undefined;
  /** A sample that is waiting for the screen to catch up with it. */
  unjudged: Sample | undefined;
  streaks: Streaks;
  /** When the program was first seen to read its terminal, or was sent a key or a paste regardless. */
  readyAt: number | undefined;
  /** When the program was last seen at work before its first output. It is then taken to be still loading. */
  loadingAt: number;
}

/** What is settled when a program is spawned. */
export interface Setup {
  /** The name of the program. */
  program: string;
  /** The caller's own profile for it. */
  profile?: Profile | undefined;
  /** Hints that hold whichever program is in the foreground. */
  busyWhen?: readonly string[] | undefined;
}

/** How long there has been neither input nor output. */
export function quietMs({ now, startedAt, input, output }: DriverState): number {
  return now - Math.max(startedAt, input.at, output.at);
}
