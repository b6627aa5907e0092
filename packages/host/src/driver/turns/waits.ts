import type { ParamsOf, Screen, Sighting } from "@pstdio/contract";
import { unlessAborted } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { asPrompt, type ShownMenu } from "../../screen/menus/menu.ts";
import type { Observation } from "../observe/observer.ts";
import type { Interest } from "../observe/schedule.ts";
import type { Shell } from "./shell.ts";
import type { PartsWithTurns, TurnParts } from "./turn.ts";

/** A screen this still ends a turn where there is no better evidence. */
const QUIET_MS = 1000;
/** A program that showed a place for input, and shows none now, is more likely at work in silence. */
const QUIET_WITHOUT_PLACE_MS = 10_000;
/** The least time between two screens for one waiter, so that a flood is not also read out line by line. */
const SCREEN_GAP_MS = 10;
/** How long a command may run before the first look at it. If it ends during a look, the look has to be repeated. */
const QUICK_COMMAND_MS = 10;

type Evidence = Sighting["evidence"];

/** Resolves when what `params` names has happened, or the program has exited. */
export async function waitFor(
  driven: PartsWithTurns & { shell: Shell },
  params: ParamsOf<"terminal.wait">,
  signal: AbortSignal,
): Promise<Sighting> {
  const { turns } = driven;
  const turn = params.turn === undefined ? undefined : turns.find(params.turn);
  const checkTurn = (): void => {
    if (turn && (turns.latest === turn || (turn.isEndedRun && params.for === "command"))) return;
    if (params.turn !== undefined) throw new RpcError("aborted", "A later submit has taken over from this turn");
  };
  const stillMs = stillness(driven);
  let last: Observation | undefined;

  async function observe(interest: Interest): Promise<Observation> {
    last = await (last ? driven.observer.next(interest, signal) : unlessAborted(driven.observer.now(), signal));
    return last;
  }

  async function endOfTurn(): Promise<Evidence> {
    const wasUnknown = last?.state.waiting === "unsupported";
    const { state, isMenuDue, isGuess, isPlainCommand, isLiveInterface } = await observe("wait");
    if (isMenuDue) return undefined;
    if (state.waiting === true) return turn?.mark?.kind === "prompt" ? "mark" : isGuess ? "quiet" : "input";
    if (state.waiting === false || isPlainCommand) return undefined;
    const hasOpenedInterface = isLiveInterface && !turn?.hadInterface;
    const enoughMs =
      params.for === "turn" && turn?.hadInputPlace && !hasOpenedInterface ? QUIET_WITHOUT_PLACE_MS : QUIET_MS;
    // The state must be unknown twice in a row, because silent work may have ended this instant, with its result not yet drawn.
    return (await stillMs()) >= enoughMs && wasUnknown ? "quiet" : undefined;
  }

  async function endOfCommand(): Promise<boolean> {
    if (turn && turn !== turns.latest) return true;
    if (!last && !turn?.ending) await driven.activity.untilNews(QUICK_COMMAND_MS);
    const markBefore = turn?.mark;
    const isWaiting = (await observe("wait")).state.waiting === true;
    // A line that a person typed ahead may start the next command before the shell is ever seen at rest.
    if (turn?.ending) return turn.mark === markBefore && (isWaiting || turn.mark?.kind === "command");
    if (turn && isWaiting) await driven.shell.checkWaiting(turn, signal);
    return false;
  }

  /** One round of waiting, which gives whether the wait is over. */
  async function round(): Promise<boolean | Evidence> {
    switch (params.for) {
      case "turn":
      case "input":
        return endOfTurn();
      case "command":
        return endOfCommand();
      case "change":
        if (params.after === undefined) return true;
        await driven.screen.changeFrom(params.after, signal);
        return driven.clock.pause(SCREEN_GAP_MS, signal).then(() => true);
      case "quiet": {
        const leftMs = (params.quietMs ?? QUIET_MS) - (await stillMs());
        return leftMs <= 0 || driven.clock.pause(Math.min(leftMs, 5 * SCREEN_GAP_MS), signal).then(() => false);
      }
      case "prompt":
        return (await observe("watch")).menu !== null;
      case "exit":
        return driven.session.untilEnded(signal).then(() => false);
    }
  }

  /** A wait for the screen can end while the program is at work, and must not then be held up by a leftover menu. */
  async function menuAtEnd(): Promise<ShownMenu | null> {
    const isForScreen = params.for === "change" || params.for === "quiet";
    return isForScreen ? (await driven.observer.liveMenu.look()).menu : driven.observer.menu();
  }

  let outcome: boolean | Evidence;
  while (!outcome && !driven.session.hasEnded) {
    checkTurn();
    outcome = await round();
  }
  checkTurn();
  const [{ version }, { hasEnded }] = [driven.screen, driven.session];
  const [screen, text, command, menu] = await Promise.all([
    driven.screen.read(),
    params.for === "command" ? undefined : turn?.text(),
    params.for === "command" && outcome ? turn?.command() : undefined,
    turn && params.for !== "command" ? menuAtEnd() : undefined,
  ]);
  if (turn && command) turn.isCollected = true;
  const evidence = typeof outcome === "string" ? outcome : outcome ? undefined : "exit";
  const lost = hasEnded ? (await driven.session.ended).error?.message : undefined;
  return { screen, version, hasEnded, lost, evidence, turn: text, command, prompt: menu ? asPrompt(menu) : undefined };
}

/** Gives how long the screen has looked the same, with no input, since this was made. */
function stillness(driven: TurnParts): () => Promise<number> {
  let seen = { version: -1, picture: "", since: driven.clock.elapsed() };
  return async () => {
    const [{ version }, { input, activity }] = [driven.screen, driven];
    if (version !== seen.version) {
      const picture = pictureOf(await driven.screen.read());
      seen = { version, picture, since: picture === seen.picture ? seen.since : driven.clock.elapsed() };
    }
    return input.hasInput ? 0 : Math.min(activity.since(seen.since), activity.since(activity.inputAt));
  };
}

const pictures = new WeakMap<Screen, string>();

/** A screen as text to compare. All who read the same screen share one, or thousands of waits would fill the heap. */
function pictureOf(screen: Screen): string {
  const picture = pictures.get(screen) ?? JSON.stringify(screen);
  pictures.set(screen, picture);
  return picture;
}
