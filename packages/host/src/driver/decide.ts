import type { Probe, SessionState } from "@pstdio/contract";
import type { Profile } from "@pstdio/terminal-rules/profiles";
import type { InputPlace } from "../screen/input-place.ts";
import type { Report } from "../screen/status-reports.ts";
import { MS } from "./durations.ts";

/** All that is known of a program at one moment. */
export interface Evidence {
  /** Whether input has been sent and not yet read. */
  hasOwnInput: boolean;
  report: Report | undefined;
  /** Whether the shell has marked its prompt, has no foreground job, and has had no Enter since. */
  isAtMarkedPrompt: boolean;
  showsHint: boolean;
  /**
   * Present for a coding agent. It `isStarting` until it has first waited at its input box. `shapeAgeMs` is how long the
   * screen has been seen to keep its `shape`, with no input.
   */
  agent?: Profile & {
    isStarting: boolean;
    showsStarted?: boolean | undefined;
    showsEmptyInterface?: boolean;
    hasWorked: boolean;
    shapeAgeMs: number;
  };
  kernel: Probe;
  shape: InputPlace | "menu" | undefined;
  /** Whether the cursor is right after a prompt that the profile names. */
  isAtKnownPrompt?: boolean;
  /** Whether the program listens to its terminal even while it works, as a relay or a REPL with an event loop does. */
  alwaysListens?: boolean;
  /** How long there has been neither input nor output. */
  quietMs: number;
  /** Absent before the first Enter. */
  sinceEnterMs: number | undefined;
  /** Whether there has been output since the last Enter, so that the screen is not just left over from before it. */
  hasDrawnSinceEnter: boolean;
  /** Whether the question on the screen is for a password or the like. */
  asksForSecret?: boolean;
}

/** `undefined` is "don't know". */
type Opinion = "working" | "waiting" | undefined;

/** The sources of evidence, best first. */
const SOURCES = {
  ownInput: ({ hasOwnInput }: Evidence): Opinion => (hasOwnInput ? "working" : undefined),
  report: byReport,
  marks: ({ isAtMarkedPrompt, kernel }: Evidence): Opinion =>
    // The shell prints its mark before it has run the user's hooks and drawn the prompt.
    isAtMarkedPrompt && kernel.reading !== "no" ? "waiting" : undefined,
  hint: ({ showsHint, agent, quietMs }: Evidence): Opinion =>
    showsHint && !(agent?.hasAnimatedHint && quietMs >= MS.leftOver) ? "working" : undefined,
  agent: byAgent,
  prompt: ({ isAtKnownPrompt, hasDrawnSinceEnter, kernel }: Evidence): Opinion =>
    isAtKnownPrompt && hasDrawnSinceEnter && (kernel.reading ?? "no") !== "no" && !kernel.isRunning
      ? "waiting"
      : undefined,
  kernel: byKernel,
  shape: byShape,
};

export type Source = keyof typeof SOURCES;

export interface Decision {
  waiting: SessionState["waiting"];
  source?: Source;
}

/** Whether a program is waiting for input. The first source that knows decides. */
export function decide(evidence: Evidence): Decision {
  for (const source of Object.keys(SOURCES) as Source[]) {
    const opinion = SOURCES[source](evidence);
    if (opinion) return { waiting: opinion === "waiting", source };
  }
  return { waiting: "unsupported" };
}

/** What a waiting program is asking for, where that can be told. */
export function wantedInput({
  kernel,
  shape,
  report,
  isAtMarkedPrompt,
  asksForSecret,
}: Evidence): SessionState["wants"] {
  if (isReadingSecret(kernel) || (asksForSecret && shape !== "menu" && !kernel.isCanonical)) return "secret";
  if (shape === "menu" || (report?.status.kind === "permission" && !report.isStale)) return "choice";
  return shape || isAtMarkedPrompt || kernel.isCanonical ? "text" : undefined;
}

/** Whether nothing but input can wake the program, as with a REPL at its prompt. */
export function canOnlyRead({ reading, hasTimeout, isRunning }: Probe): boolean {
  return reading === "blocked" && !hasTimeout && !isRunning;
}

function showsNewPrompt({ shape, hasDrawnSinceEnter }: Evidence): boolean {
  return shape === "prompt" && hasDrawnSinceEnter;
}

export function isReadingSecret({ isCanonical, echoes }: Probe): boolean {
  return isCanonical === true && echoes === false;
}

/** Any program can print a report, by `cat` of a log for example, so one that the kernel contradicts does not count. */
function byReport(evidence: Evidence): Opinion {
  const { report, kernel, shape, sinceEnterMs = Infinity } = evidence;
  if (!report || evidence.isAtMarkedPrompt) return undefined;
  const isOverdue = report.isStale && sinceEnterMs >= MS.leftOver;
  if (report.status.state === "working") {
    // A program that died at work leaves its report behind, for whatever prompt comes next.
    return canOnlyRead(kernel) || (isOverdue && showsNewPrompt(evidence)) ? undefined : "working";
  }
  if (kernel.reading === "no") return undefined;
  if (!report.isStale) return "waiting";
  // Some input changes no status, such as a command that opens a menu.
  const hasAnswered = canOnlyRead(kernel) || (shape === "menu" && evidence.hasDrawnSinceEnter);
  return hasAnswered || isOverdue ? undefined : "working";
}

/** An agent waits only at its input box or a dialog. Its child processes are no evidence, since it keeps some running. */
function byAgent({ agent, shape, kernel, quietMs, sinceEnterMs = Infinity }: Evidence): Opinion {
  if (!agent || canOnlyRead(kernel) || shape === "prompt") return undefined;
  // Some draw the box early, before they know whether they have a question to ask first.
  const isSteady = shape !== undefined && Math.max(agent.shapeAgeMs, quietMs) >= MS.agentSteady;
  const isReady = agent.reportsStatus ? shape === "menu" || (agent.showsStarted && isSteady) : isSteady;
  // After a long silence, what it shows may be all that it will. An empty interface is yet to be drawn.
  const isStuck = quietMs >= MS.longSilence && !agent.showsEmptyInterface;
  if (agent.isStarting) return isReady || isStuck ? undefined : "working";
  if (!agent.busyWhen || !shape || kernel.reading === "no" || kernel.isRunning) return undefined;
  // Some input, such as a slash command, never brings the hint up.
  const isHintDue = shape === "field" && !agent.hasWorked && sinceEnterMs < MS.slowAnswer;
  return isHintDue || quietMs < MS.still ? "working" : "waiting";
}

function byKernel(evidence: Evidence): Opinion {
  const { kernel, quietMs, sinceEnterMs } = evidence;
  const { reading, isRunning, childAgeMs = Infinity } = kernel;
  if (reading === "no" || isRunning) return "working";
  if (reading === undefined) return undefined;
  if (canOnlyRead(kernel)) return "waiting";
  // An event loop watches its terminal even while it works, so its output and its children have to tell. A child from
  // before the last Enter is a server. So is a newer one, once the program has shown its prompt again.
  const hasYoungChild = sinceEnterMs !== undefined && childAgeMs <= sinceEnterMs + 2 * MS.tick;
  if (quietMs < MS.still || (hasYoungChild && !showsNewPrompt(evidence))) return "working";
  return reading === "blocked" ? "waiting" : undefined;
}

/** Whether the terminal's state suggests that input is wanted now. */
export function seemsToRead({ kernel, alwaysListens }: Evidence): boolean {
  return isReadingSecret(kernel) || (!alwaysListens && (kernel.reading !== undefined || kernel.isCanonical === false));
}

function byShape(evidence: Evidence): Opinion {
  const { shape, kernel, quietMs, hasDrawnSinceEnter } = evidence;
  if (shape === "label" && !seemsToRead(evidence)) return undefined;
  const isBackedUp =
    kernel.reading !== undefined ||
    (hasDrawnSinceEnter && (shape === "prompt" || shape === "menu" || isReadingSecret(kernel)));
  return shape && quietMs >= (isBackedUp ? MS.still : MS.longStill) ? "waiting" : undefined;
}
