// Tells a program that is idle at its own prompt from one that is held up by a question.
import type { SessionState } from "@pstdio/contract";
import { editsItsCommandLine, mayLeadToShell } from "@pstdio/terminal-rules/profiles";
import { endsInPrompt, endsInQuestion, startsWithPrompt } from "../screen/input-place.ts";
import { MS } from "./durations.ts";
import type { DriverState, Verdict } from "./state.ts";

/** A few signs with no word, as the prompts of Lisps and Prologs are. */
const WORDLESS_PROMPT = /^[^\p{L}]{0,8}[^\p{L}\s:?] ?$/u;
/** A prompt names a program or a place. Before the same sign, a question has a sentence or a question mark. */
const ASKS_BEFORE_SIGN = /^[?◆] |\p{L}[?:] \S $|(?:^| )\p{L}+ \p{L}+ ?[>❯›»] $/u;

/** Where the program waits. It is `undefined` at work, and in a full-screen program that asks nothing. */
export function waitingPlace(state: DriverState, verdict: Verdict): SessionState["waitsAt"] {
  const { phase, program } = state;
  const { summary, evidence } = verdict;
  if (phase.kind === "unknown") return hasStoppedMidLine(verdict) && !isAtOwnPrompt(state, verdict) ? "question" : undefined;
  if (phase.kind !== "waiting") return undefined;

  const reported = phase.because === "report" ? evidence.report?.status.state : undefined;
  if (phase.wants === "choice" || phase.wants === "secret" || reported === "blocked") return "question";
  if (reported || evidence.isAtMarkedPrompt || verdict.isContinuing) return "prompt";
  if (evidence.agent && !evidence.kernel.isCanonical) return "prompt";
  if (!summary.isAlternate) return isAtOwnPrompt(state, verdict) ? "prompt" : "question";
  // The text in an editor or a pager may look like anything. A multiplexer or a dialog shows a real place for input.
  if (program.profile.takesText || program.profile.typesWhile || !summary.place) return undefined;
  return isAtOwnPrompt(state, verdict) ? "prompt" : "question";
}

/**
 * The kernel cannot say that an event loop waits. One that takes single keys, and has left the cursor after some words
 * for a long time, is asking all the same.
 */
function hasStoppedMidLine({ summary, evidence: { kernel, alwaysListens, agent, quietMs } }: Verdict): boolean {
  const takesKeys = kernel.reading === "listening" && kernel.isCanonical === false && !alwaysListens && !agent;
  return takesKeys && !summary.isInterface && /\p{L}/u.test(summary.beforeCursor ?? "") && quietMs >= MS.longStill;
}

/** Whether a program that marks and reports nothing is a shell or a REPL, ready for whatever comes next. */
function isAtOwnPrompt({ program, shell }: DriverState, { summary, sample, unhookedSince }: Verdict): boolean {
  const { beforeCursor: line, hasBracketedPaste } = summary;
  const { foreground, kernel } = sample;
  if (line === undefined) return false;
  if (program.profile.prompts?.some((prompt) => line.startsWith(prompt))) return true;
  // A shell would have marked its prompt, or turned on its line editor, so these are a script's `read`.
  if (shell === "command" && foreground?.isJob === false && unhookedSince === undefined) return false;
  if (kernel.isCanonical && editsItsCommandLine(foreground?.name)) return false;

  const isShellsEditor = hasBracketedPaste && (!foreground || mayLeadToShell(foreground.name));
  if (endsInPrompt(line)) return isShellsEditor || !ASKS_BEFORE_SIGN.test(line);
  if (WORDLESS_PROMPT.test(line)) return true;
  if (endsInQuestion(line)) return false;
  // What is left is a prompt with something typed after it, or a line editor that shows no prompt.
  return isShellsEditor || startsWithPrompt(line) || (hasBracketedPaste && line === "");
}
