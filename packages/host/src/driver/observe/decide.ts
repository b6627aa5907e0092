import type { ParamsOf, Probe, SessionState } from "@pstdio/contract";
import type { InputPlace } from "../../screen/input-place.ts";
import type { Report } from "../../screen/status-reports.ts";

/** A screen counts as still after this long, which is longer than any spinner's frame. */
const STILL_MS = 300;
/** The wait when the screen's shape is the only evidence. A program may leave its prompt on show while it works. */
export const LONG_STILL_MS = 2000;
/** How long a program that reports its status has, after an Enter, to say that it is working. */
const REPORT_DUE_MS = 5000;
/** How long an agent that is starting may be silent, and not ready, before the other sources are believed. */
const AGENT_START_MS = 10_000;
/**
 * How long an agent that is starting must keep its input box or a dialog on show, unless it reports its status. Gemini
 * CLI draws its box before it takes input, and keeps an answered dialog up while it restarts.
 */
const AGENT_STEADY_MS = 1500;
/** How long an agent has, after an Enter, to show its hint. Some input, such as a slash command, never brings it up. */
const HINT_DUE_MS = 3000;
/** An agent's hint has a clock or a spinner beside it. On a screen that stays still this long, a reply is quoting it. */
const QUOTED_HINT_MS = 5000;
/** A process's age is known only to the kernel's tick. */
const AGE_SLACK_MS = 20;

/** What its profile says of a coding agent. */
export type AgentFacts = NonNullable<ParamsOf<"terminal.spawn">["agent"]>;

/** All that is known of a program at one moment. */
export interface Evidence {
  /** Whether input is queued, or written and not yet read. */
  hasOwnInput: boolean;
  report: Report | undefined;
  /** Whether the shell has marked its prompt, has no foreground job, and has had no Enter since. */
  isAtMarkedPrompt: boolean;
  showsHint: boolean;
  /**
   * Present for a coding agent. It `isStarting` until it has first waited at its input box. `shapeAgeMs` is how long the
   * screen has been seen to keep its `shape`, with no input.
   */
  agent?: AgentFacts & { isStarting: boolean; hasWorked: boolean; shapeAgeMs: number };
  kernel: Probe;
  shape: InputPlace | "menu" | undefined;
  /** How long there has been neither input nor output. */
  quietMs: number;
  /** Absent before the first Enter. */
  sinceEnterMs: number | undefined;
  /** Whether there has been output since the last Enter, so that the screen is not just left over from before it. */
  hasDrawnSinceEnter: boolean;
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
    showsHint && !(agent?.busyWhen && quietMs >= QUOTED_HINT_MS) ? "working" : undefined,
  agent: byAgent,
  kernel: byKernel,
  shape: byShape,
};

export interface Decision {
  waiting: SessionState["waiting"];
  source?: keyof typeof SOURCES;
}

/** Whether a program is waiting for input. The first source that knows decides. */
export function decide(evidence: Evidence): Decision {
  for (const source of Object.keys(SOURCES) as (keyof typeof SOURCES)[]) {
    const opinion = SOURCES[source](evidence);
    if (opinion) return { waiting: opinion === "waiting", source };
  }
  return { waiting: "unsupported" };
}

/** Whether the program has said that it is asking for permission, and has yet to draw the dialog. */
export function owesDialog({ report, shape, kernel }: Evidence, isInterface: boolean): boolean {
  const asks = report?.status.kind === "permission" && !report.isStale;
  return asks && shape !== "menu" && shape !== "prompt" && !kernel.isCanonical && (isInterface || shape === "field");
}

/** What a waiting program is asking for, where that can be told. */
export function wantedInput({ kernel, shape, report, isAtMarkedPrompt }: Evidence): SessionState["wants"] {
  if (isReadingSecret(kernel)) return "secret";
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

function isReadingSecret({ isCanonical, echoes }: Probe): boolean {
  return isCanonical === true && echoes === false;
}

/** Any program can print a report, by `cat` of a log for example, so one that the kernel contradicts does not count. */
function byReport(evidence: Evidence): Opinion {
  const { report, kernel, shape, sinceEnterMs = Infinity } = evidence;
  if (!report || evidence.isAtMarkedPrompt) return undefined;
  const isOverdue = report.isStale && sinceEnterMs >= REPORT_DUE_MS;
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
  const isSteady = shape !== undefined && Math.max(agent.shapeAgeMs, quietMs) >= AGENT_STEADY_MS;
  const isReady = agent.reportsStatus ? shape === "menu" : isSteady;
  if (agent.isStarting) return isReady || quietMs >= AGENT_START_MS ? undefined : "working";
  if (!agent.busyWhen || !shape || kernel.reading === "no" || kernel.isRunning) return undefined;
  const owesHint = shape === "field" && !agent.hasWorked && sinceEnterMs < HINT_DUE_MS;
  return owesHint || quietMs < STILL_MS ? "working" : "waiting";
}

function byKernel(evidence: Evidence): Opinion {
  const { kernel, quietMs, sinceEnterMs } = evidence;
  const { reading, isRunning, childAgeMs = Infinity } = kernel;
  if (reading === undefined) return undefined;
  if (reading === "no" || isRunning) return "working";
  if (canOnlyRead(kernel)) return "waiting";
  // An event loop watches its terminal even while it works, so its output and its children have to tell. A child from
  // before the last Enter is a server. So is a newer one, once the program has shown its prompt again.
  const hasYoungChild = sinceEnterMs !== undefined && childAgeMs <= sinceEnterMs + AGE_SLACK_MS;
  if (quietMs < STILL_MS || (hasYoungChild && !showsNewPrompt(evidence))) return "working";
  return reading === "blocked" ? "waiting" : undefined;
}

function byShape({ shape, kernel, quietMs, hasDrawnSinceEnter }: Evidence): Opinion {
  const isBackedUp =
    kernel.reading !== undefined || (hasDrawnSinceEnter && (shape !== "field" || isReadingSecret(kernel)));
  return shape && quietMs >= (isBackedUp ? STILL_MS : LONG_STILL_MS) ? "waiting" : undefined;
}
