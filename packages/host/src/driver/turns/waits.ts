import {
  type Explanation,
  type ParamsOf,
  type SessionState,
  UNANSWERED_TIMEOUT_MS,
  type WaitResult,
} from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { screenShows } from "@pstdio/terminal-rules/screen";
import { asPrompt } from "../../screen/menus/menu.ts";
import {
  endOfCommand,
  endOfTurn,
  hasLostHooks,
  isAtNestedShell,
  isGuess,
  isWaiting,
  type JudgedState,
  sessionState,
  stillMs,
} from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import { explain } from "../explain.ts";
import { never } from "../until.ts";
import { rereadReply } from "./reread.ts";
import { lostHooks, nestedShell } from "./run.ts";
import type { Turn, Turns } from "./turn.ts";

type Wait = ParamsOf<"terminal.wait">;

interface Waiter {
  turn: Turn | undefined;
  isOvertaken(): boolean;
  /** Whether a view or an operator is connected, so that a person could answer a question. */
  isWatched(): boolean;
  signal: AbortSignal;
}

/** The program's state, once it differs from `unless`. It is `null` if it never will. */
export async function stateOnceChanged(
  driver: Driver,
  unless: SessionState | undefined,
  signal: AbortSignal,
): Promise<SessionState | null> {
  const gist = ({
    waiting,
    foregroundProcess,
    backgroundJob,
    hasNoJobs,
    wants,
    waitsAt,
    status,
    notification,
  }: SessionState): string =>
    JSON.stringify([
      [waiting, foregroundProcess, backgroundJob, hasNoJobs, wants, waitsAt, notification?.count],
      [status?.state, status?.kind, status?.message, status?.progress],
    ]);
  function ifNew(seen: SessionState): SessionState | null {
    const hasNoJobs = seen.waiting === true && seen.foregroundProcess === null && driver.session.marks.hasNoJobs;
    const state = hasNoJobs ? { ...seen, hasNoJobs } : seen;
    return unless && gist(state) === gist(unless) ? null : state;
  }
  const changed = await driver.until((state) => state.phase.kind !== "finishing" && ifNew(sessionState(state)), {
    need: unless ? "watch" : "verdict",
    signal,
  });
  return changed ?? ifNew(sessionState(driver.state));
}

export async function explanationOf(driver: Driver, signal: AbortSignal): Promise<Explanation> {
  return explain(
    (await driver.until((state) => state.phase.kind !== "finishing" && state, { signal })) ?? driver.state,
  );
}

/** Resolves when what `params` names has happened, or the program has exited. */
export async function waitFor(
  { driver, turns }: { driver: Driver; turns: Turns },
  params: Wait,
  caller: Pick<Waiter, "isWatched" | "signal">,
): Promise<WaitResult> {
  const { signal } = caller;
  const number = params.turn === 0 ? turns.unfetchedRun?.number : params.turn;
  if (params.turn === 0 && number === undefined)
    throw new RpcError("invalid", "There is no turn to continue: call submit or run first");
  const turn = number === undefined ? undefined : turns.find(number);
  const isCommand = params.for === "command";
  const isOvertaken = (): boolean => number !== undefined && !turns.isFollowed(number);
  const happened = isOvertaken() || (await happening(driver, params, { ...caller, turn, isOvertaken }));
  // A run that ended before the next turn began has kept its result.
  if (isOvertaken() && !(turn && turns.find(turn.number)))
    throw new RpcError("aborted", "A later submit has taken over from this turn");
  const outcome = isOvertaken() ? "mark" : happened;

  // A wait for the screen can end while the program is at work, and must not then be held up by a leftover menu.
  const hasVerdict = params.for !== "change";
  const judged = turn && !isCommand && (hasVerdict ? driver.state : await driver.until((state) => state, { signal }));
  const [{ version }, { hasEnded }] = [driver.state, driver.session];
  const menu = judged && !hasEnded ? judged.verdict?.menu : undefined;
  const [{ screen, text: whole, seq, scrolledRows }, text, command] = await Promise.all([
    driver.screen.shown(),
    isCommand ? undefined : turn?.text(),
    isCommand ? turn?.command() : undefined,
  ]);
  if (turn && (command || (params.for === "turn" && text?.exitCode !== undefined))) turn.isCollected = true;
  const evidence = typeof outcome === "string" ? outcome : outcome ? undefined : "exit";
  const { exit, error } = hasEnded ? await driver.session.ended : {};
  return {
    screen,
    unwrapped: whole.split("\n").length < screen.rows ? whole : undefined,
    seq,
    scrolledRows,
    version,
    hasEnded,
    exit,
    lost: error?.message,
    evidence,
    turn: text,
    command,
    wants: judged ? sessionState(judged).wants : undefined,
    incomplete: (judged && !hasEnded && judged.verdict?.isContinuing) || undefined,
    prompt: menu ? asPrompt(menu) : undefined,
  };
}

/** Resolves `undefined` if the program has ended, and otherwise `true` or the evidence for the end of a turn. */
async function happening(
  driver: Driver,
  { for: wanted, after, quietMs = MS.quiet }: Wait,
  waiter: Waiter,
): Promise<WaitResult["evidence"] | boolean> {
  const { until, session } = driver;
  const { turn, isOvertaken, signal } = waiter;
  switch (wanted) {
    case "turn":
    case "input": {
      const ended = (): ReturnType<typeof happening> =>
        until((state, began) => isOvertaken() || endOfTurn(state, began, wanted), { signal });
      const evidence = await ended();
      const hasReread = typeof evidence === "string" && turn && (await rereadReply(driver, turn, signal));
      return hasReread ? ended() : evidence;
    }
    case "prompt":
      return until(
        ({ verdict: { menu, evidence, sample } }) => !!menu && !evidence.hasOwnInput && !sample.hasQueuedInput,
        {
          need: "watch",
          signal,
        },
      );
    case "exit":
      return until(isOvertaken, { need: "event", signal });
    case "change":
      if (after === driver.state.version) await until(({ version }) => version !== after, { need: "event", signal });
      // Leave a gap between two screens for one waiter, so that a flood is not also read out line by line.
      if (after !== undefined) await until(never, { need: "event", signal, withinMs: MS.tick });
      return !session.hasEnded || undefined;
    case "quiet": {
      let since: number | undefined;
      const leftMs = (state: JudgedState, began: number): { ms: number } => {
        since ??= began;
        return { ms: quietMs - stillMs(state, since) };
      };
      for (let left = await until(leftMs, { signal }); left; left = await until(leftMs, { signal })) {
        if (left.ms <= 0 || isOvertaken()) return true;
        // Samples of an idle program are far apart, so ask for a new one when the time is up.
        if (await until((state, began) => leftMs(state, began).ms <= 0 || isOvertaken(), { signal, withinMs: left.ms }))
          return true;
      }
      return undefined;
    }
    case "command":
      return untilCommandEnds(driver, waiter);
  }
}

async function untilCommandEnds(
  driver: Driver,
  { turn, isOvertaken, isWatched, signal }: Waiter,
): Promise<true | undefined> {
  const { until, state: first } = driver;
  const { interactive } = turn?.options ?? {};
  // Most commands are quick, and a sample that is taken while one runs is wasted.
  if (first.turn?.exitCode === undefined)
    await until((state) => state.turn?.exitCode !== undefined, { need: "event", signal, withinMs: MS.tick });

  function outcomeOf(state: JudgedState): RpcError | boolean {
    if (endOfCommand(state) || isOvertaken()) return true;
    if (!isWaiting(state)) return false;
    if (state.verdict.unhookedSince !== undefined) return hasLostHooks(state) && lostHooks();
    if (isAtNestedShell(state)) return nestedShell();
    return interactive === false && wantsInput(state, "and was left running");
  }
  const asksNobody = (state: JudgedState): boolean =>
    !interactive && isWaiting(state) && !isGuess(state) && !isWatched();

  // While the command asks and nobody can answer, this holds the state in which it began to.
  for (let asking: JudgedState | undefined; ; ) {
    const hasChanged = (state: JudgedState): boolean =>
      asking ? !asksNobody(state) || state.epoch !== asking.epoch : asksNobody(state);
    const outcome = await until((state) => outcomeOf(state) || (hasChanged(state) && state), {
      signal,
      timeoutMs: asking && UNANSWERED_TIMEOUT_MS,
    });
    if (outcome instanceof RpcError) throw outcome;
    if (outcome === true || driver.state.phase.kind === "ended") return outcome === true || undefined;
    // When the time is up, a view or an answer may have come since the last verdict.
    const state = outcome ?? (await until((latest) => latest, { signal }));
    if (!state) return undefined;
    if (!outcome && !hasChanged(state) && !outcomeOf(state))
      throw wantsInput(state, "which nobody is connected to give, and was left running");
    asking = asksNobody(state) ? state : undefined;
  }
}

function wantsInput({ verdict }: JudgedState, sequel: string): RpcError {
  const { screen } = verdict.summary;
  const message = `The command is waiting for input, ${sequel}. ${screenShows(screen)}`;
  return new RpcError("busy", message, screen, "wants-input");
}
