// What callers wait for, each as a pure function of a state that has just had a verdict.
import type { SessionState, WaitResult } from "@pstdio/contract";
import { editsItsCommandLine, isShell, mayLeadToShell } from "@pstdio/terminal-rules/profiles";
import { endsInPrompt, endsInShellPrompt } from "../screen/input-place.ts";
import type { ScreenSummary } from "../screen/summary.ts";
import { callsExec } from "../shells/command-text.ts";
import { seemsToRead } from "./decide.ts";
import { MS } from "./durations.ts";
import type { DriverState, Verdict } from "./state.ts";
import { waitingPlace } from "./waiting-place.ts";

export type JudgedState = DriverState & { verdict: Verdict };

/** The state as the API gives it. Input that is still queued counts as work here, though not for the queue itself. */
export function sessionState(state: DriverState): SessionState {
  const { phase, verdict } = state;
  if (phase.kind === "ended" || !verdict) return { busy: true, foregroundProcess: null, waiting: "unsupported" };
  const { sample, summary } = verdict;
  const waiting = !sample.hasQueuedInput && (phase.kind === "unknown" ? "unsupported" : phase.kind === "waiting");
  const wants = waiting === true && phase.kind === "waiting" && phase.wants;
  const waitsAt = waiting !== false && waitingPlace(state, verdict);
  const backgroundJob = waiting === true && sample.foreground?.backgroundJob;
  return {
    busy: waiting !== true,
    foregroundProcess: sample.foreground?.name ?? null,
    waiting,
    ...(backgroundJob && { backgroundJob }),
    ...(wants && { wants }),
    ...(waitsAt && { waitsAt }),
    ...(summary.report && { status: summary.report.status }),
    ...(summary.notification && { notification: summary.notification }),
  };
}

export const isWaiting = (state: DriverState): boolean => sessionState(state).waiting === true;

/** Whether the program waits, as far as can be told from the screen's shape alone. */
export function isGuess({ phase, verdict }: JudgedState): boolean {
  return phase.kind === "waiting" && phase.because === "shape" && verdict.sample.kernel.reading === undefined;
}

const rowOf = ({ screen, scrolledRows }: ScreenSummary): number => scrolledRows + screen.cursor.y;

/** Whether an event loop has only put its prompt back. It may have done so at once, and be working on the answer. */
function hasOnlyPrompted({ phase, verdict: { summary } }: JudgedState, before: ScreenSummary): boolean {
  const rows = rowOf(summary) - rowOf(before);
  const isSamePrompt = summary.place === "prompt" && summary.beforeCursor === before.beforeCursor;
  const lineAbove = summary.text.trimEnd().split("\n").at(-2) ?? "";
  const isUnderEcho = rows === 0 || (rows > 0 && lineAbove.startsWith(summary.beforeCursor ?? ""));
  return phase.kind === "waiting" && phase.because === "shape" && isSamePrompt && isUnderEcho;
}

/** Whether a REPL has shown its prompt since the turn's input, and a callback has then printed after that prompt. */
function hasPrintedAfterPrompt({ turn, program, verdict: { summary } }: JudgedState): boolean {
  if (!turn?.before) return false;
  const belowInput = Math.max(0, rowOf(turn.before.summary) + 1 - summary.scrolledRows);
  const afterPrompts = summary.screen.lines.slice(belowInput).flatMap((line) => {
    const prompt = program.profile.prompts?.find((each) => line.startsWith(each));
    return prompt ? [line.slice(prompt.length).trim()] : [];
  });
  // The later lines of the input are echoed after prompts too.
  return !turn.input.includes(afterPrompts.at(-1) ?? "");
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

/** Whether a shell has been replaced, as by `exec`: it has seemed so for longer than a mark takes, and is at rest. */
export function hasLostHooks({ now, phase, verdict: { unhookedSince = now } }: JudgedState): boolean {
  return phase.kind === "waiting" && now - unhookedSince >= MS.mark;
}

/** Whether a shell's command seems to have opened another shell, which is now at its prompt. */
export function isAtNestedShell(state: JudgedState): boolean {
  const { summary, sample, unhookedSince } = state.verdict;
  const { beforeCursor = "", isInterface, hasBracketedPaste } = summary;
  const { name, isJob } = sample.foreground ?? { isJob: true };
  const isRunning = state.shell === "command" || state.shell === "entered";
  if (!isRunning || state.phase.kind !== "waiting" || isInterface || unhookedSince !== undefined || !isJob)
    return false;
  if (name && !mayLeadToShell(name)) return false;
  // Any prompt will do if the command did nothing but start a shell. One behind a pipe is running a script.
  const input = state.turn?.input ?? "";
  const [, last = ""] = /(?:^|[\s/])(\w+)(?:\s+-[il-]\w*)*\s*$/.exec(input) ?? [];
  const isStarted = isShell(last) && !/(?<!\|)\|[^|;&\n]*$/.test(input) && !callsExec(input);
  if (isStarted && beforeCursor.trim() !== "" && (hasBracketedPaste || summary.place === "prompt")) return true;
  const isScript = editsItsCommandLine(name) && sample.kernel.isCanonical === true;
  return !isScript && summary.place === "prompt" && endsInShellPrompt(beforeCursor);
}

/** Why a turn has ended, if it has. With `"input"` it is a wait for input, which silence alone never ends. */
export function endOfTurn(state: JudgedState, began: number, wait: "turn" | "input"): WaitResult["evidence"] {
  return isBlockEndDue(state) ? undefined : endOfInput(state, began, wait);
}

/** Whether a REPL holds a block of several lines, and `submit` has yet to enter the empty line that runs it. */
export function isBlockEndDue({ turn, verdict, program, shell }: JudgedState): boolean {
  if (!turn?.input.includes("\n") || turn.entersLeft !== 0 || !verdict.isContinuing || shell === "continuation")
    return false;
  // Elsewhere the empty line could become part of an open string. An indented last line is a sign of a block.
  return program.profile.endsBlockWithEmptyLine === true || /\n(?:[ \t].*)?$/.test(turn.input);
}

/** Why the program is taken to have finished with its input, if it is. */
export function endOfInput(state: JudgedState, began: number, wait: "turn" | "input"): WaitResult["evidence"] {
  const { now, phase, shell, turn } = state;
  const { waiting } = sessionState(state);
  if (waiting === false || !isMenuKnown(state)) return undefined;
  if (waiting === true) {
    if (turn?.exitCode !== undefined && shell !== "command") return "mark";
    return isGuess(state) || (turn?.before && hasOnlyPrompted(state, turn.before.summary)) ? "quiet" : "input";
  }
  // Silent work may have ended this instant, with its result not yet drawn.
  const hasLasted = phase.kind === "unknown" && now - phase.since >= MS.frame;
  return hasLasted && stillMs(state, began) >= enoughStillMs(state, wait) ? "quiet" : undefined;
}

/** How long a screen must stay still to end a wait, when nothing shows what its program is doing. */
function enoughStillMs(state: JudgedState, wait: "turn" | "input"): number {
  const { shell, turn, verdict, program } = state;
  const { summary, sample, evidence } = verdict;
  const { before } = turn ?? {};
  if (summary.place === "label" || hasPrintedAfterPrompt(state)) return MS.longStill;
  if (program.profile.promptless?.test(summary.text)) return MS.quiet;
  // Silence ends a shell's command only if that is a full-screen program, or one that reads single keys.
  // A plain POSIX shell marks no start of a command that was typed.
  const isCommand = shell === "command" || shell === "entered";
  if (isCommand && !summary.isInterface && sample.kernel.isCanonical !== false) return Infinity;

  const hasOpenedInterface = summary.isInterface && !before?.summary.isInterface;
  const isSameProgram = !hasOpenedInterface && sample.foreground?.name === before?.sample.foreground?.name;
  const hadPrompt =
    before?.evidence.shape === "prompt" ||
    endsInPrompt(before?.summary.beforeCursor ?? "") ||
    program.profile.prompts !== undefined;
  // A program that showed a prompt will show it again, so an empty line means that it is still working.
  if (isSameProgram && hadPrompt && summary.beforeCursor?.trim() === "") return Infinity;
  if (wait === "input") return summary.isInterface || summary.place || seemsToRead(evidence) ? MS.quiet : Infinity;
  const isPlaceDue = before?.summary.place && !(hasOpenedInterface && sample.kernel.reading);
  return isPlaceDue ? MS.longSilence : MS.quiet;
}

/** Whether the command of a `run` has ended, and the shell is ready for another. */
export function endOfCommand(state: JudgedState): boolean {
  // A line that a person typed ahead may start the next command before the shell is ever seen at rest.
  return state.turn?.exitCode !== undefined && (isWaiting(state) || state.shell === "command");
}
