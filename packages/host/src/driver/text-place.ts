// Decides whether text may be typed now, and whether it was taken as text. Both act only on evidence.
import type { ShownMenu } from "../screen/menus/menu.ts";
import { isMenuKnown, type JudgedState } from "./conditions.ts";
import { canOnlyRead } from "./decide.ts";
import { MS } from "./durations.ts";
import { quietMs, type Verdict } from "./state.ts";

export type TextPlace =
  | { kind: "text" }
  /** A question that may take a single key, where the text is one of its answers. */
  | { kind: "answer"; menu: ShownMenu; index: number }
  | { kind: "menu"; menu: ShownMenu }
  | { kind: "none"; because: string };

export interface EnteredLine {
  prompt: string;
  text: string;
}

const TEXT: TextPlace = { kind: "text" };
const none = (because: string): TextPlace => ({ kind: "none", because });

/** A request for one key. At a terminal that reads whole lines, text does no harm there. */
const ASKS_FOR_KEY = /\b(?:press|hit)\b.{0,40}\b(?:key|to)\b[^\n]*$/i;
/** A hint about a key that a field for text has too, as in `Name (press Enter to skip):`. */
const NAMES_EDITING_KEY = /\b(?:press|hit)\W+(?:enter|return|tab|esc|ctrl)/i;
/** A line that tells of work under way, such as `Connecting...`, and is no request, such as `Type your lines...`. */
const TELLS_OF_WORK = /^(?!\s*(?:please )?(?:enter|type|paste)\b).*\p{L}(?:\.{3}|…)$/iu;

/** The terminal's modes say nothing of a program behind a relay. */
export function modesOf({ verdict, program }: JudgedState): Verdict["sample"]["kernel"] {
  const { kernel } = verdict.sample;
  return program.profile.kind === "relay" && !kernel.isCanonical ? {} : kernel;
}

/** Whether there is evidence that the program reads its input as it comes, so that a line may be of any length. */
export function editsOwnLine(state: JudgedState): boolean {
  const { summary, evidence } = state.verdict;
  const { isCanonical } = modesOf(state);
  if (isCanonical !== undefined) return !isCanonical;
  return summary.hasBracketedPaste || summary.isInterface || !!state.program.profile.prompts || !!evidence.agent;
}

/** What `text` would meet if it were typed now. It is `undefined` while that is too early to tell. */
export function placeForText(state: JudgedState, began: number, text: string): TextPlace | undefined {
  const { kernel } = state.verdict.sample;
  const isDeaf = kernel.reading === "no" || (kernel.isRunning && !kernel.reading) || state.verdict.evidence.hasOwnInput;
  // A program that has shown no sign of life may be a REPL that is slow to start, where lines must go one at a time.
  const mayBeStarting = !kernel.reading && state.output.seq === 0 && state.now - state.startedAt < MS.longSilence;
  if (isDeaf || (mayBeStarting && text.includes("\n")) || !isMenuKnown(state)) return undefined;
  const place = placeAtMenu(state, text) ?? placeOnScreen(state);
  if (place?.kind !== "none") return place;
  // A program that is starting or redrawing may have its field up in a moment.
  const isSettled = canOnlyRead(kernel) || quietMs(state) >= (state.verdict.evidence.agent ? MS.dialogDue : MS.answer);
  return isSettled || state.now - began >= MS.slowAnswer ? place : undefined;
}

/**
 * Whether a program that began at a prompt has finished with the line that was just entered. Until then it may be about
 * to open a pager or to ask a question, which would get the next line.
 */
export function hasFinishedLine(state: JudgedState, { prompt, text }: EnteredLine): boolean {
  const { shape, hasDrawnSinceEnter } = state.verdict.evidence;
  const { beforeCursor = "" } = state.verdict.summary;
  // The end of the echo may be drawn after the Enter was sent, and a prompt with text after it has a shape too.
  const isAtEcho = beforeCursor.trim().length > prompt.trim().length && (prompt + text).startsWith(beforeCursor);
  const isSeenToRead = state.phase.kind === "waiting" && state.phase.because === "kernel";
  if ((shape && hasDrawnSinceEnter && !isAtEcho) || isSeenToRead) return true;
  // Some REPLs, such as Tcl's, show no prompt for the rest of a block. Those whose prompts we know always show one.
  return !state.program.profile.prompts && quietMs(state) >= MS.quiet;
}

export function placeAtMenu(state: JudgedState, text: string): TextPlace | undefined {
  const { menu } = state.verdict;
  if (!menu || menu.isAttached) return undefined;
  if (menu.kind !== "typed") return { kind: "menu", menu };
  const { isCanonical, echoes, reading } = modesOf(state);
  // A reader that shows no sign of having changed the terminal's modes takes whole lines.
  if (isCanonical || (reading && echoes === undefined)) return TEXT;
  const isSame = (other: string): boolean => other.toLowerCase() === text.trim().toLowerCase();
  // A word stands for its first letter, as "yes" does for `y`. Any other key in its place would change the text.
  const isSpeltOut = (answer: string, at: number): boolean =>
    isSame(menu.options[at] as string) && isSame(answer + text.trim().slice(answer.length));
  const index = menu.answers.includes(text)
    ? menu.answers.indexOf(text)
    : menu.answers.findIndex((answer, at) => isSame(answer) || isSpeltOut(answer, at));
  if (index !== -1) return { kind: "answer", menu, index };
  // A numbered list may take a word or a range too. Anywhere else, the first letter could be taken for an answer.
  return !echoes && menu.answers.every((answer) => /^\d+$/.test(answer)) ? TEXT : { kind: "menu", menu };
}

function placeOnScreen(state: JudgedState): TextPlace | undefined {
  const { summary, evidence } = state.verdict;
  const { profile } = state.program;
  const { isCanonical, echoes, reading } = modesOf(state);
  const { place, beforeCursor, upToCursor, isInterface } = summary;
  if (evidence.isAtMarkedPrompt || profile.typesWhile?.test(summary.screen.lines.join("\n"))) return TEXT;
  if (profile.takesText) return profile.takesText.test(upToCursor) ? TEXT : none("letters are commands here");
  const lastLine = upToCursor.trimEnd().split("\n").at(-1) ?? "";
  // Text that is typed ahead of a password prompt would be echoed, and then thrown away.
  const isStarting = !state.enter || (state.shell === "command" && state.turn?.input.trim() !== lastLine.trim());
  const isAtWork = !reading && beforeCursor !== undefined && TELLS_OF_WORK.test(lastLine) && isStarting;
  if (isCanonical) return isAtWork && echoes ? undefined : TEXT;
  if (isCanonical === false && echoes) return none("the program takes single keys");
  if (summary.menu?.mayBeLeftOver && !state.answered) return none("the cursor is beside a list, which may take keys");
  if (evidence.shape === "prompt" || summary.asksForSecret) return TEXT;
  if (summary.isAfterStatusLine) return none("the cursor is on a status line, where letters are commands");

  const isModeUnknown = isCanonical === undefined;
  const asksForKey = ASKS_FOR_KEY.test(lastLine) && (echoes === false || (isModeUnknown && /\bkey\b/i.test(lastLine)));
  const isField = place === "field" || (place === "label" && NAMES_EDITING_KEY.test(lastLine));
  if (asksForKey && !isInterface && !isField) return none("the program asks for a single key");
  if (place) return TEXT;
  if (isInterface)
    return evidence.agent && canOnlyRead(evidence.kernel) ? TEXT : none("the screen shows no place for text");
  return isAtWork ? undefined : TEXT;
}

/** How many characters at each end of a text are searched for in its echo. A field may show only one end. */
const END_CHARS = 8;
const MASKS = /[*•●▪·∙◦]/g;
/** What programs show in place of a long paste. */
const PLACEHOLDER = /\[ ?past/gi;

/** Removes what a field may add, change or wrap. A text of signs alone keeps them. */
const gist = (text: string, keepsSigns: boolean): string =>
  text.replace(keepsSigns ? /[\s\u2500-\u257f]/g : /[^\p{L}\p{N}]/gu, "");

/**
 * Whether Enter may follow the text that has been typed since the verdict `before`. It is `undefined` while the program
 * may yet show the text.
 */
export function hasTakenText(state: JudgedState, before: Verdict, text: string): boolean | undefined {
  const [was, now] = [before.summary, state.verdict.summary];
  const { isCanonical, echoes, reading } = modesOf(state);
  const keepsSigns = gist(text, false).length < 2;
  const wanted = gist(text, keepsSigns);
  if (isCanonical || was.asksForSecret || wanted === "") return true;

  const [old, shown] = [gist(was.text, keepsSigns), gist(now.text, keepsSigns)];
  const hasScrolled = now.scrolledRows > was.scrolledRows;
  const isShown = [wanted.slice(0, END_CHARS), wanted.slice(-END_CHARS)].some(
    (end) => shown.split(end).length > (hasScrolled ? 1 : old.split(end).length),
  );
  const hasMore = (pattern: RegExp): boolean =>
    (now.text.match(pattern) ?? []).length > (was.text.match(pattern) ?? []).length;
  if (isShown || hasMore(MASKS) || hasMore(PLACEHOLDER)) return true;

  const hasAnswered = state.output.at > state.input.at;
  if (hasAnswered && !canOnlyRead(state.verdict.sample.kernel) && state.now - state.input.at < MS.slowAnswer)
    return undefined;
  // What is left is a field that does not echo. A list that ignores letters looks the same, but has no cursor after a label.
  if (now.text !== was.text && !(was.beforeCursor && was.beforeCursor === now.beforeCursor && was.place)) return false;
  if (was.beforeCursor === undefined) return reading !== undefined && echoes === undefined;
  return was.place !== undefined || echoes === undefined || !was.text.trim().includes("\n");
}
