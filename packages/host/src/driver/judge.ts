import { endsInQuestion, endsInShellPrompt, isSamePrompt } from "../screen/input-place.ts";
import type { ShownMenu } from "../screen/menus/menu.ts";
import type { ScreenSummary } from "../screen/summary.ts";
import { beginsWithExec, borrowsEditor, callsExec } from "../shells/command-text.ts";
import { shellName } from "../shells/injection.ts";
import { canOnlyRead, decide, type Evidence, wantedInput } from "./decide.ts";
import { MS } from "./durations.ts";
import type { Sample } from "./events.ts";
import { hintsOf, programFor, withCutMarked } from "./profile.ts";
import { isAtContinuation } from "./prompts.ts";
import { type DriverState, type Phase, quietMs, type Setup, type Verdict } from "./state.ts";

/** Gives the verdict on a sample and a screen that is at least as new. */
export function judge(
  state: DriverState,
  sample: Sample,
  { seq, summary }: NonNullable<DriverState["screen"]>,
  setup: Setup,
): Pick<DriverState, "phase" | "verdict" | "program" | "report"> {
  const { now, enter, verdict: last } = state;
  const { kernel, foreground } = sample;
  const program = programFor(setup, foreground, summary, state.program);
  const { profile } = program;
  // What lasts from one verdict to the next is forgotten when there has been input or a mark between them.
  const lasting = last?.sample.epoch === state.epoch ? last : undefined;

  const menu = withCutMarked(liveMenu({ ...state, program }, sample, summary.menu), summary.text, profile);
  const isAtKnownPrompt = profile.prompts?.some((prompt) => prompt === summary.beforeCursor);
  const isContinuing = state.shell === "continuation" || isAtContinuation(state, sample, summary);
  // The prompt that a turn began at is one whatever its shape.
  const isPromptBack = !summary.place && !summary.isInterface && isSamePrompt(summary.beforeCursor, state.turn?.prompt);
  const shape = menu
    ? "menu"
    : isAtKnownPrompt || isPromptBack || (isContinuing && !summary.isInterface)
      ? "prompt"
      : summary.place;
  const shapeSince = lasting && lasting.evidence.shape === shape ? lasting.shapeSince : now;
  const hasDrawnSinceEnter = seq > (enter?.seq ?? 0);
  const hasWorked = summary.hasWorked && hasDrawnSinceEnter;
  const report = state.report.kind === "outlived" ? undefined : summary.report;
  const evidence: Evidence = {
    hasOwnInput: kernel.hasUnreadInput === true || sample.epoch !== state.epoch,
    report: report && { ...report, isStale: report.isStale || !hasDrawnSinceEnter },
    isAtMarkedPrompt: state.shell === "prompt" && (state.isShellAdopted || !foreground?.isJob),
    showsHint: hintsOf(setup, profile).some((hint) => summary.text.includes(hint) || summary.title.includes(hint)),
    agent:
      profile.kind === "agent"
        ? {
            ...profile,
            isStarting: program.stage === "starting",
            showsStarted: profile.startedWhen?.test(summary.text),
            showsEmptyInterface: summary.isInterface && summary.text.trim() === "",
            hasWorked,
            shapeAgeMs: now - shapeSince,
          }
        : undefined,
    kernel,
    shape,
    isAtKnownPrompt,
    alwaysListens: profile.kind === "relay" || profile.prompts !== undefined,
    quietMs: quietMs(state),
    sinceEnterMs: enter && now - enter.at,
    hasDrawnSinceEnter,
    asksForSecret: summary.asksForSecret,
  };

  // An event loop is not seen to read while it draws or collects garbage, and a frame may be half drawn.
  const isMenuInDoubt = summary.menu ? kernel.reading === "no" : summary.isSynchronizing;
  const verdict: Verdict = {
    at: now,
    sample,
    summary,
    evidence,
    isContinuing,
    menu,
    shapeSince,
    ranAt: kernel.isRunning ? now : (last?.ranAt ?? -Infinity),
    menuInDoubtSince: isMenuInDoubt ? (lasting?.menuInDoubtSince ?? now) : undefined,
    unhookedSince: seemsUnhooked(state, sample, summary, setup) ? (lasting?.unhookedSince ?? now) : undefined,
  };
  const phase = phaseOf(state, evidence);
  const isWaiting = phase.kind === "waiting" || phase.kind === "finishing";
  const hasStarted = hasWorked || ((isWaiting || phase.kind === "unknown") && !menu);
  return {
    phase,
    verdict,
    program: hasStarted && program.stage === "starting" ? { profile, stage: "started" } : program,
    // A stale report that has held up one turn must not hold up the next too.
    report: isWaiting && evidence.report?.isStale ? { ...state.report, kind: "outlived" } : state.report,
  };
}

function phaseOf({ now, epoch, output, phase: before }: DriverState, evidence: Evidence): Phase {
  const { waiting, source: because } = decide(evidence);
  if (!because) return before.kind === "unknown" ? before : { kind: "unknown", since: now };
  if (!waiting)
    return because === "agent" && evidence.agent?.isStarting ? { kind: "starting" } : { kind: "working", because };

  const isKnownToWait =
    because === "prompt" || canOnlyRead(evidence.kernel) || (before.kind === "waiting" && before.epoch === epoch);
  const since = before.kind === "finishing" && before.epoch === epoch ? before.since : now;
  // The second test is for a program that never stops drawing.
  const hasLastFrame = now - Math.max(since, output.at) >= MS.frame || now - since >= MS.still;
  if (!isKnownToWait && !hasLastFrame) return { kind: "finishing", since, epoch };
  return { kind: "waiting", because, wants: wantedInput(evidence), epoch };
}

/** `shown`, if the program is waiting on it. */
function liveMenu(
  { answered, shell, program, turn }: DriverState,
  { kernel }: Sample,
  shown: ShownMenu | null,
): ShownMenu | null {
  if (!shown || answered || kernel.reading === "no") return null;
  if (shown.mayBeLeftOver) {
    // Only the terminal's modes tell such a list from one whose program has gone on. A relay's are always raw.
    const takesKeys = kernel.isCanonical === false && program.profile.kind !== "relay" && shell !== "prompt";
    // A REPL's prompt with our input after it looks like a pointer, if indented output follows.
    const isEcho =
      turn && shown.selected === 0 && `${shown.options[0]} `.startsWith(`${turn.input.split("\n")[0]?.trim()} `);
    if (!takesKeys || isEcho) return null;
  }
  // At a shell's prompt, a typed answer would join the command line. Arrows cannot reach a reader of whole lines.
  return (shown.kind === "typed" ? shell === "prompt" : kernel.isCanonical) ? null : shown;
}

/** Whether a shell in the middle of a command may have been replaced, so that no hook will mark its prompts again. */
function seemsUnhooked(
  { shell, turn, isShellAdopted }: DriverState,
  { foreground }: Sample,
  summary: ScreenSummary,
  setup: Setup,
): boolean {
  if (shell !== "command" || foreground?.isJob) return false;
  const command = turn && turn.exitCode === undefined ? turn.input : "";
  const { beforeCursor = "" } = summary;
  const { before, prompt } = turn ?? {};
  const beganAtShell = before?.evidence.isAtMarkedPrompt || before?.unhookedSince !== undefined;
  const isShellsPrompt = endsInShellPrompt(beforeCursor) || (beganAtShell && isSamePrompt(beforeCursor, prompt));
  // A command may ask a question on its way to an `exec`.
  if (callsExec(command) && (beginsWithExec(command) || isShellsPrompt || !endsInQuestion(beforeCursor))) return true;
  if (!foreground || isShellAdopted) return false;

  const name = shellName(setup.program);
  const isAnotherProgram = name !== "pwsh" && foreground.name !== name;
  // In Bash and Zsh, only the line editor turns on bracketed paste.
  const showsEditor = summary.hasBracketedPaste && summary.place === "prompt" && ["bash", "zsh"].includes(name);
  // A function can borrow that editor to ask a question, and then shows a prompt of its own.
  return isAnotherProgram || (showsEditor && isShellsPrompt && !borrowsEditor(command));
}
