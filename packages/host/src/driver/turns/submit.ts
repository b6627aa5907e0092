import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { endsInShellPrompt } from "../../screen/input-place.ts";
import { endOfInput, isBlockEndDue, isMenuKnown, type JudgedState } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import type { Keyboard } from "../input/queue.ts";
import { isLineInUse } from "../persons-line.ts";
import type { Verdict } from "../state.ts";
import {
  type EnteredLine,
  hasFinishedLine,
  hasTakenText,
  modesOf,
  placeAtMenu,
  placeForText,
  type TextPlace,
} from "../text-place.ts";
import { typeAnswer } from "./give-answer.ts";
import { atMenu, overtaken, refusal } from "./refusals.ts";
import type { Shell } from "./run.ts";
import type { Turn, Turns } from "./turn.ts";

/** Each line costs a round trip or two, so what follows this many goes as one paste. */
const MAX_PACED_LINES = 100;

interface Found {
  place: TextPlace & { kind: "text" | "answer" };
  state: JudgedState;
}

interface Parts {
  driver: Driver;
  turns: Turns;
  shell: Shell;
}

/**
 * Gives a program `given` as one input, and resolves the turn's number once that is written. Unless it is forced, it
 * types only where there is evidence that text is wanted, and presses Enter only once the text has been taken.
 */
export async function submit(
  { driver, turns, shell }: Parts,
  { text: given, force = false }: { text: string; force?: boolean },
  owner: AbortSignal,
): Promise<number> {
  const { input, until } = driver;
  const whole = given.replace(/\r\n?/g, "\n");
  // The Enter is the last line's end.
  const text = force ? whole : whole.replace(/(?<=[^\n])\n$/, "");
  // An empty text is meant to confirm a highlighted option, and one character may be an option's shortcut.
  const isKey = /^.?$/su.test(text);

  function placeOf(state: JudgedState, began: number, piece: string): TextPlace | undefined {
    if (!force && !isKey) return placeForText(state, began, piece);
    if (!isMenuKnown(state)) return undefined;
    const place = force ? undefined : placeAtMenu(state, piece);
    return place?.kind === "answer" ? place : { kind: "text" };
  }

  let entered: EnteredLine | undefined;

  /** Waits until `piece`, which begins at the line with the index `at`, can be typed. */
  async function findPlace({ settle, signal, hurry }: Keyboard, piece: string, at: number): Promise<Found> {
    const outcome = at === 0 ? "Nothing was sent" : `The text from line ${at + 1} on was not sent`;
    await settle("paste", piece.charAt(0));
    const found = await until(
      (state, began) => {
        const place = placeOf(state, began, piece);
        const isTooEarly = entered && place?.kind === "text" && !hasFinishedLine(state, entered);
        return place && !isTooEarly && { place, state };
      },
      { signal, giveUp: hurry, acceptsLatest: true },
    );
    if (!found) throw overtaken(signal);
    const { place, state } = found;
    if (place.kind === "menu") throw atMenu(`${outcome}, because a menu is waiting for an answer`, place.menu);
    if (place.kind === "none") throw refusal(`${outcome}, because ${place.because}`, state.verdict, "no-text-input");
    // A REPL that always shows a prompt, and reads without one, is running code that asks for input.
    const lacksPrompt = state.program.profile.prompts && !state.verdict.evidence.shape;
    if (at > 0 && (isAsking(state) || lacksPrompt))
      throw refusal(`${outcome}, because the line before has led to a question`, state.verdict, "no-text-input");
    return { place, state };
  }

  async function enter(keyboard: Keyboard, turn: Turn, piece: string, { place, state }: Found): Promise<void> {
    entered = { prompt: state.verdict.summary.beforeCursor ?? "", text: piece };
    if (place.kind === "answer") {
      turn.hasEcho = true;
      return typeAnswer(driver, keyboard, place.menu, isKey ? piece : place.index);
    }
    // One character may be a program's key to quit.
    if (isKey) keyboard.mayEndProgram();
    const [lead = ""] = !force && !isKey && mayReadOneKey(state) ? piece : "";
    if (lead) await tryFirstKey(driver, keyboard, state.verdict, lead);
    const isBracketed = await keyboard.pasteNow(piece.slice(lead.length));
    await keyboard.settle("key", "\r");
    turn.hasEcho ||= driver.state.output.seq > state.output.seq;
    // Without brackets, the lines before the last have been entered already.
    const shown = isKey || (!isBracketed && piece.includes("\n")) ? "" : piece;
    if (!force) await checkTaken(driver, keyboard, state.verdict, shown);
    await keyboard.pressNow("enter");
  }

  let number = 0;
  await input.together(text.length + 1, owner, async (keyboard) => {
    if (driver.state.program.stage === "starting") {
      const options = { signal: keyboard.signal, giveUp: keyboard.hurry, acceptsLatest: true };
      await until(({ phase, program }) => phase.kind === "waiting" || program.stage === "started", options);
    }
    const first = await findPlace(keyboard, text, 0);
    const { state } = first;
    if (!force && shell.canSetAside(state)) {
      number = await shell.handOver({ input: text, kind: "submit" }, keyboard);
      return;
    }
    if (!force && isLineInUse(state))
      throw refusal("Nothing was sent, because a person has left text on the line", state.verdict, "line-in-use");
    if (!force) checkCharacters(state, text);
    await keyboard.checkLength(text);

    const pieces = force ? [text] : piecesOf(state, text);
    const turn = turns.begin({ input: whole, kind: "submit", enters: pieces.length });
    number = turn.number;
    for (const [at, piece] of pieces.entries())
      await enter(keyboard, turn, piece, at === 0 ? first : await findPlace(keyboard, piece, at));
    if (whole.includes("\n")) void ignorable(endBlock(driver, number));
  });
  return number;
}

/**
 * Most programs at a prompt take each line for an input. Lines that were typed ahead would get mixed with their answers,
 * or go to a pager that an earlier line opens, so they are entered one at a time.
 */
function piecesOf(state: JudgedState, text: string): string[] {
  const { hasBracketedPaste, isInterface, beforeCursor: prompt = "" } = state.verdict.summary;
  const { shape, isAtMarkedPrompt } = state.verdict.evidence;
  // Readline takes a paste of several lines, but most programs that use it expect one. Shells and Python's editor do not.
  const isShellOrPython = isAtMarkedPrompt || endsInShellPrompt(prompt) || prompt.endsWith(">>> ");
  const takesBlock = hasBracketedPaste && (isShellOrPython || !modesOf(state).sendsSignals);
  if (takesBlock || isInterface || shape === "field" || prompt.trim() === "") return [text];
  const lines = text.split("\n");
  const rest = lines.splice(MAX_PACED_LINES);
  return rest.length > 0 ? [...lines, rest.join("\n")] : lines;
}

function isAsking({ verdict: { summary, evidence, menu } }: JudgedState): boolean {
  if (evidence.shape === "prompt" || summary.isInterface) return false;
  return !!menu || summary.asksForSecret || (!!summary.place && /(?:[:?)\]] ?$|^\? )/.test(summary.beforeCursor ?? ""));
}

/** A script that reads a single key after a label looks like a line editor, until it has been given one. */
function mayReadOneKey(state: JudgedState): boolean {
  const { hasBracketedPaste, asksForSecret } = state.verdict.summary;
  return isAsking(state) && !hasBracketedPaste && !asksForSecret && !modesOf(state).isCanonical;
}

/** Types `key`, and throws unless the same question is still being asked. */
async function tryFirstKey({ until }: Driver, keyboard: Keyboard, before: Verdict, key: string): Promise<void> {
  await keyboard.pasteNow(key);
  await keyboard.settle("paste", key);
  const after = await until(({ verdict }) => verdict, { signal: keyboard.signal, acceptsLatest: true });
  if (!after) throw overtaken(keyboard.signal);
  const [was = "", is = ""] = [before, after].map(({ summary }) => summary.beforeCursor);
  // The field may show the key, a mask, or nothing.
  if (is.endsWith(key) || (is.startsWith(was) && is.length <= was.length + 1)) return;
  throw refusal("Only the first character was typed, because the program took it as a key", after, "no-text-input");
}

/** Without bracketed paste, a line editor takes a tab for its key to complete, and a question ends at the first line. */
function checkCharacters(state: JudgedState, text: string): void {
  const { summary } = state.verdict;
  const { isCanonical, echoes } = modesOf(state);
  if (summary.hasBracketedPaste) return;
  const mayEditLine = !isCanonical && (echoes === false || !!summary.beforeCursor);
  if (text.includes("\t") && mayEditLine)
    throw new RpcError("invalid", "Nothing was sent, because the program would take the tab as a key. Use spaces");
  if (text.includes("\n") && isAsking(state))
    throw new RpcError("invalid", "Nothing was sent, because the program asks for one line, and the text has several");
}

/** Throws unless Enter may follow. */
async function checkTaken(
  { until }: Driver,
  { signal, hurry }: Keyboard,
  before: Verdict,
  text: string,
): Promise<void> {
  const withheld = "The text was typed but Enter was withheld, because";
  const outcome = await until(
    (state) => {
      if (!isMenuKnown(state)) return undefined;
      const { menu } = state.verdict;
      if (menu && menu.kind !== "typed" && !menu.isAttached && menu.question !== before.menu?.question)
        return atMenu(`${withheld} a menu has appeared`, menu);
      const isTaken = hasTakenText(state, before, text);
      return isTaken === false
        ? refusal(`${withheld} the program did not show it`, state.verdict, "no-text-input")
        : isTaken;
    },
    { signal, giveUp: hurry, acceptsLatest: true },
  );
  if (outcome !== true) throw outcome ?? overtaken(signal);
}

/** Enters the empty line that runs a block, if the program turns out to want one. */
async function endBlock({ until, input }: Driver, number: number): Promise<void> {
  const outcome = await until((state, began) => {
    if (state.turn?.number !== number) return "over";
    return endOfInput(state, began, "turn") && (isBlockEndDue(state) ? "due" : "over");
  });
  // The call that began the turn has been answered by now, so this key belongs to the session.
  if (outcome === "due") await input.key("enter", new AbortController().signal);
}
