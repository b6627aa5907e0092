import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import { endOfInput, isBlockEndDue, isMenuKnown, type JudgedState } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import type { Keyboard } from "../input/queue.ts";
import { isLineInUse } from "../persons-line.ts";
import type { Verdict } from "../state.ts";
import { hasTakenText, modesOf, placeAtMenu, placeForText, type TextPlace } from "../text-place.ts";
import { typeAnswer } from "./answer.ts";
import type { Shell } from "./run.ts";
import type { Turns } from "./turn.ts";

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

  function placeOf(state: JudgedState, began: number): TextPlace | undefined {
    if (!force && !isKey) return placeForText(state, began, text);
    if (!isMenuKnown(state)) return undefined;
    const place = force ? undefined : placeAtMenu(state, text);
    return place?.kind === "answer" ? place : { kind: "text" };
  }

  let number = 0;
  await input.together(text.length + 1, owner, async (keyboard) => {
    const { signal, hurry } = keyboard;
    const options = { signal, giveUp: hurry, acceptsLatest: true };
    if (driver.state.program.stage === "starting")
      await until(({ phase, program }) => phase.kind === "waiting" || program.stage === "started", options);
    await keyboard.settle("paste", text.charAt(0));
    const found = await until((state, began) => {
      const place = placeOf(state, began);
      return place && { place, state };
    }, options);
    if (!found) throw overtaken(signal);
    const { place, state } = found;
    const { verdict: before } = state;

    if (place.kind === "menu") throw atMenu("Nothing was sent, because a menu is waiting for an answer", place.menu);
    if (place.kind === "none") throw refusal(`Nothing was sent, because ${place.because}`, before, "no-text-input");
    if (!force && shell.canSetAside(state)) {
      number = await shell.handOver({ input: text, kind: "submit" }, keyboard);
      return;
    }
    if (!force && isLineInUse(state))
      throw refusal("Nothing was sent, because a person has left text on the line", before, "line-in-use");
    if (!force) checkCharacters(state, text);
    await keyboard.checkLength(text);

    const turn = turns.begin({ input: whole, kind: "submit" });
    number = turn.number;
    if (place.kind === "answer") {
      turn.hasEcho = true;
      return typeAnswer(driver, keyboard, place.menu, isKey ? text : place.index);
    }
    // One character may be a program's key to quit.
    if (isKey) keyboard.mayEndProgram();
    const isBracketed = await keyboard.pasteNow(text);
    await keyboard.settle("key", "\r");
    turn.hasEcho = driver.state.output.seq > state.output.seq;
    // Without brackets, the lines before the last have been entered already.
    if (!force) await checkTaken(driver, keyboard, before, isKey || (!isBracketed && text.includes("\n")) ? "" : text);
    await keyboard.pressNow("enter");
    if (whole.includes("\n")) void ignorable(endBlock(driver, number));
  });
  return number;
}

/** Without bracketed paste, a line editor takes a tab for its key to complete, and a question ends at the first line. */
function checkCharacters(state: JudgedState, text: string): void {
  const { summary, evidence } = state.verdict;
  const { isCanonical, echoes } = modesOf(state);
  if (summary.hasBracketedPaste) return;
  const mayEditLine = !isCanonical && (echoes === false || !!summary.beforeCursor);
  if (text.includes("\t") && mayEditLine)
    throw new RpcError("invalid", "Nothing was sent, because the program would take the tab as a key. Use spaces");
  const isQuestion =
    summary.beforeCursor !== undefined && !summary.isInterface && summary.place && evidence.shape !== "prompt";
  if (text.includes("\n") && isQuestion && /(?:[:?)\]] ?$|^\? )/.test(summary.beforeCursor ?? ""))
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

function overtaken(signal: AbortSignal): RpcError {
  signal.throwIfAborted();
  return new RpcError("aborted", "Ctrl-C overtook this input");
}

const refusal = (problem: string, { summary }: Verdict, reason: string): RpcError =>
  new RpcError("busy", problem, summary.screen, reason);

const atMenu = (problem: string, menu: ShownMenu): RpcError =>
  new RpcError("busy", `${problem}: ${JSON.stringify(menu.question)}`, asPrompt(menu), "menu");
