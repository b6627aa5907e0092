import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { mayLeadToShell } from "@pstdio/terminal-rules/profiles";
import { adoptingHooks, adoptingLine, END_OF_HOOKS, isAdoptingLine } from "../../shells/adoption.ts";
import type { JudgedState } from "../conditions.ts";
import { isReadingSecret } from "../decide.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { isLineInUse } from "../persons-line.ts";
import { placeForText, type TextPlace } from "../text-place.ts";
import { answerTo, dismissLate } from "./hook-answer.ts";
import { atMenu, overtaken, refusal, unsupportedShell } from "./refusals.ts";
import type { Shell } from "./run.ts";
import type { Caller } from "./shell-change.ts";
import type { Turns } from "./turn.ts";

/** The hooks take this long at most to load. On a serial line of 9,600 baud, sending them takes 8 s. */
const LOAD_MS = 30_000;

/** Gives the hooks to the shell that the caller says is waiting. They are sent only once a shell has answered. */
export async function adoptShell(
  { driver, turns, shell }: { driver: Driver; turns: Turns; shell: Shell },
  owner: AbortSignal,
  caller: Caller,
): Promise<void> {
  const { input, until, session } = driver;
  const { marks } = session;
  const [nonce, secret] = [randomId().slice(0, 8), randomId()];
  const line = adoptingLine(nonce);

  await input.together(line.length + 1, owner, async (keyboard) => {
    const { signal, hurry } = keyboard;
    await keyboard.settle("paste", " ");
    const found = await until(
      (state, began) => {
        const place = placeForText(state, began, line);
        // A shell that is starting may not read yet, but a program that still does not is no shell at its prompt.
        return place ? { place, state } : state.now - began >= MS.longSilence && { place: DEAF, state };
      },
      { signal, giveUp: hurry },
    );
    if (!found) throw overtaken(signal);
    if (found.state.verdict.evidence.isAtMarkedPrompt && !marks.unsupported) return checkIsExpected(found.state, turns);
    checkMayBeShell(found.state, found.place, input.hasOpenLine);

    turns.begin({ input: line, kind: "submit" }).hasEcho = true;
    marks.expect(nonce);
    const type = (): Promise<unknown> => keyboard.pasteNow(line).then(() => keyboard.press("enter"));
    let answer: unknown;
    try {
      answer = await answerTo(driver, keyboard, type, { wanted: ["found"], withinMs: MS.leftOver });
    } finally {
      if (!answer) dismissLate(driver, "found", END_OF_HOOKS, LOAD_MS);
    }
    if (!answer) throw await unanswered(driver, keyboard);

    marks.expect(secret);
    const send = (): Promise<void> => keyboard.tellHooks(adoptingHooks(marks.versions, secret));
    await answerTo(driver, keyboard, send, { wanted: ["prompt"], withinMs: LOAD_MS });
    if (marks.secret !== secret) throw unsupportedShell("The shell took the hooks, but does not mark its prompts");
    shell.noteAdopted(caller);
    // The mark comes before the prompt, which a caller would otherwise take for new output.
    await keyboard.untilReady();
  });
}

const DEAF: TextPlace = { kind: "none", because: "the program is not reading its terminal" };

/**
 * A shell that has the hooks needs nothing. But it is not the one that the caller means if an `ssh` has come back to it:
 * one that was submitted, or one whose `run` rejected while it was still open.
 */
function checkIsExpected({ turn }: JudgedState, turns: Turns): void {
  if (turn?.exitCode === undefined || isAdoptingLine(turn.input)) return;
  if (turn.kind === "run" && turns.unfetchedRun?.number !== turn.number) return;
  const problem = `There is no new shell to adopt: the last command has ended with the code ${turn.exitCode}`;
  throw new RpcError("unavailable", problem, undefined, "shell-changed");
}

function checkMayBeShell(state: JudgedState, place: TextPlace, hasOpenLine: boolean): void {
  const { verdict, program } = state;
  const { summary, sample, evidence, menu } = verdict;
  const name = sample.foreground?.name;
  if (menu && !menu.isAttached) throw atMenu("Nothing was sent, because a menu is waiting for an answer", menu);
  if (summary.asksForSecret || isReadingSecret(sample.kernel))
    throw refusal("Nothing was sent, because the program asks for a password", verdict, "wants-input");
  if (name && !mayLeadToShell(name)) throw unsupportedShell(`Nothing was sent, because ${name} is not a shell`);
  if (place.kind === "none") throw unsupportedShell(`Nothing was sent, because ${place.because}`);
  const isKnown = program.profile.kind !== "relay" && program.profile.name !== undefined;
  if (summary.isInterface || isKnown) throw unsupportedShell("Nothing was sent, because the screen is not a shell's");
  if (isLineInUse(state) || verdict.isContinuing || (hasOpenLine && evidence.shape !== "prompt"))
    throw refusal("Nothing was sent, because there is text on the line", verdict, "line-in-use");
}

/** A REPL may have taken the line for the start of a longer input, which must not stay in front of the next. */
async function unanswered({ until }: Driver, keyboard: Keyboard): Promise<RpcError> {
  const state = await until((now) => now, { signal: keyboard.signal });
  if (state?.verdict.isContinuing) await keyboard.press("ctrl+c");
  return unsupportedShell("No shell answered. One line was typed, and no hooks were sent");
}
