import type { ParamsOf, SessionState, Sighting } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { pause, unlessAborted } from "@pstdio/rpc/internal/async";
import type { TurnParts, Turns } from "./turn.ts";

/** A screen this still ends a turn where there is no better evidence. */
const QUIET_MS = 1000;
/** A program that showed a place for input, and shows none now, is more likely at work in silence. */
const QUIET_WITHOUT_PLACE_MS = 10_000;
/** The least time between two screens for one waiter, so that a flood is not also read out line by line. */
const SCREEN_GAP_MS = 10;

type Evidence = Sighting["evidence"];

/** Resolves when what `params` names has happened, or the program has exited. */
export async function waitFor(
  driven: TurnParts,
  turns: Turns,
  params: ParamsOf<"terminal.wait">,
  signal: AbortSignal,
): Promise<Sighting> {
  const turn = params.turn === undefined ? undefined : turns.latest;
  const checkTurn = (): void => {
    if (turn && turns.latest === turn && turn.number === params.turn) return;
    if (params.turn !== undefined) throw new RpcError("aborted", "A later submit has taken over from this turn");
  };
  const stillMs = stillness(driven);

  async function endOfTurn(): Promise<Evidence> {
    const state = await unlessAborted(driven.state.next(), signal);
    if (state.waiting === true) return turn?.mark?.kind === "prompt" ? "mark" : "input";
    const canInspect = driven.session.channel?.inspect !== undefined;
    if (state.waiting === false || (canInspect && params.for === "input")) return undefined;
    const enough = canInspect && turn?.hadInputPlace ? QUIET_WITHOUT_PLACE_MS : QUIET_MS;
    return (await stillMs()) >= enough ? "quiet" : undefined;
  }

  /** One round of waiting, which gives whether the wait is over. */
  async function round(): Promise<boolean | Evidence> {
    switch (params.for) {
      case "turn":
      case "input":
        return endOfTurn();
      case "command":
        return (await endOfTurn()) === "mark";
      case "change":
        if (params.after === undefined) return true;
        await driven.screen.changeFrom(params.after, signal);
        return pause(SCREEN_GAP_MS, signal).then(() => true);
      case "quiet": {
        const leftMs = (params.quietMs ?? QUIET_MS) - (await stillMs());
        return leftMs <= 0 || pause(Math.min(leftMs, 5 * SCREEN_GAP_MS), signal).then(() => false);
      }
      case "prompt":
        await unlessAborted(driven.state.next(), signal);
        return !driven.input.hasInput && (await driven.state.liveMenu()) !== null;
      case "exit":
        return driven.session.untilEnded(signal).then(() => false);
    }
  }

  let outcome: boolean | Evidence;
  while (!outcome && !driven.session.hasEnded) {
    checkTurn();
    outcome = await round();
  }
  checkTurn();
  const [{ version }, { hasEnded }] = [driven.screen, driven.session];
  const [screen, text, command] = await Promise.all([
    driven.screen.ask("read"),
    params.for === "command" ? undefined : turn?.text(),
    params.for === "command" && outcome ? turn?.command() : undefined,
  ]);
  const evidence = typeof outcome === "string" ? outcome : outcome ? undefined : "exit";
  return { screen, version, hasEnded, evidence, turn: text, command };
}

/** Gives how long the screen has looked the same, with no input, since this was made. */
function stillness(driven: TurnParts): () => Promise<number> {
  let seen = { version: -1, picture: "", since: performance.now() };
  return async () => {
    const [{ version }, { input }] = [driven.screen, driven];
    if (version !== seen.version) {
      const picture = JSON.stringify(await driven.screen.read());
      seen = { version, picture, since: picture === seen.picture ? seen.since : performance.now() };
    }
    return input.hasInput ? 0 : Math.min(performance.now() - seen.since, input.times.sinceInputMs);
  };
}

/** The program's state, once it differs from `unless`. It is `null` if it never will. */
export async function stateOf(
  driven: TurnParts,
  unless: SessionState | undefined,
  signal: AbortSignal,
): Promise<SessionState | null> {
  let state = await driven.state.now();
  while (unless && state.waiting === unless.waiting && state.foregroundProcess === unless.foregroundProcess) {
    const { channel } = driven.session;
    if (!channel?.inspect && !channel?.foreground) return null;
    state = await unlessAborted(driven.state.next(), signal);
  }
  return state;
}
