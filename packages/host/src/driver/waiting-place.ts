// Tells a program that is idle at its own prompt from one that is held up by a question.
import type { SessionState } from "@pstdio/contract";
import { editsItsCommandLine, mayLeadToShell } from "@pstdio/terminal-rules/profiles";
import { endsInPrompt, endsInQuestion, startsWithPrompt } from "../screen/input-place.ts";
import { MS } from "./durations.ts";
import type { DriverState, Verdict } from "./state.ts";

/** A few signs with no word, as the prompts of Lisps and Prologs are. */
const WORDLESS_PROMPT = /^[^\p{L}]{0,8}[^\p{L}\s:?] ?$/u;
/** A prompt names a program or a place. A question reads as a sentence, or has a question mark or a colon. */
const READS_AS_QUESTION = /^[?◆] |\p{L}[?:] \S $|^\p{Lu}\p{Ll}+ (?:\p{L}|$)|(?:^| )\p{L}+ \p{L}+ \p{L}/u;
/** The first row of an agent's input box, which is found among this many of the screen's last rows. */
const INPUT_BOX = /^[\s│┃║]*[>❯›](?: |$)/;
const INPUT_BOX_ROWS = 8;

/** Where the program waits. It is `undefined` at work, and in a full-screen program that asks nothing. */
export function waitingPlace(state: DriverState, verdict: Verdict): SessionState["waitsAt"] {
  const { phase, program } = state;
  const { summary, evidence } = verdict;
  if (phase.kind === "unknown")
    return hasStoppedMidLine(verdict) && !isAtOwnPrompt(state, verdict) ? "question" : undefined;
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
 * The kernel cannot say that an event loop waits, and sees nothing behind a relay. A program is asking all the same if
 * the cursor has long rested after a label, or after any words while the program takes single keys.
 */
function hasStoppedMidLine({ summary, evidence: { kernel, alwaysListens, agent, quietMs } }: Verdict): boolean {
  const takesKeys = kernel.reading === "listening" && kernel.isCanonical === false && !alwaysListens && !agent;
  const isAfterWords = takesKeys && !summary.isInterface && /\p{L}/u.test(summary.beforeCursor ?? "");
  return (isAfterWords || summary.place === "label") && quietMs >= MS.longStill;
}

/** Whether a program that marks and reports nothing is a shell or a REPL, ready for whatever comes next. */
function isAtOwnPrompt({ program, shell }: DriverState, { summary, sample, unhookedSince }: Verdict): boolean {
  const { beforeCursor: line, hasBracketedPaste } = summary;
  const { foreground, kernel } = sample;
  if (line === undefined) {
    const lastRows = summary.text.trimEnd().split("\n").slice(-INPUT_BOX_ROWS);
    return summary.place === "field" && lastRows.some((row) => INPUT_BOX.test(row));
  }
  if (program.profile.prompts?.some((prompt) => line.startsWith(prompt))) return true;
  // A shell would have marked its prompt, or turned on its line editor, so these are a script's `read`.
  if (shell === "command" && foreground?.isJob === false && unhookedSince === undefined) return false;
  if (kernel.isCanonical && editsItsCommandLine(foreground?.name)) return false;

  const isShellsEditor = hasBracketedPaste && (!foreground || mayLeadToShell(foreground.name));
  if (endsInPrompt(line)) return isShellsEditor || !READS_AS_QUESTION.test(line);
  if (WORDLESS_PROMPT.test(line)) return true;
  if (endsInQuestion(line)) return false;
  // What is left is a prompt with something typed after it, or a line editor whose prompt has no sign or is empty.
  if (isShellsEditor || startsWithPrompt(line)) return true;
  return line === ""
    ? hasBracketedPaste
    : kernel.isCanonical === false && line.endsWith(" ") && !READS_AS_QUESTION.test(line);
}
