import { MAX_WAIT_MS, type Screen, TURN_TIMEOUT_MS, WAIT_TIMEOUT_MS, type WaitResult } from "@pstdio/contract";
import { childController, deferred, unlessAborted } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { type Wanted, wantedBy } from "./conditions.ts";
import { stage } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle, TurnResult, WaitOptions } from "./terminal-handle.ts";
import { endedEarly, explainRefusal, failure, LAST_SCREEN_MS, withOutput } from "./wait-errors.ts";
import { watchFor } from "./watch-for.ts";

function turnResult(
  { turn, screen, prompt, evidence, wants, incomplete }: WaitResult,
  hadCondition: boolean,
): TurnResult {
  const reason = hadCondition && evidence !== "quiet" ? "until" : (evidence ?? "exit");
  return {
    text: turn?.text ?? "",
    screen,
    reason,
    ...((evidence === "mark" || evidence === "exit") && turn?.exitCode !== undefined && { exitCode: turn.exitCode }),
    ...(prompt && { prompt }),
    ...(wants && { wants }),
    ...(incomplete && { incomplete }),
    ...(turn?.truncated && { truncated: true }),
  };
}

/** Given all that a program has printed, says why it could not start, if that is known. */
export type WhyExited = (output: string) => string | undefined;

export function sessionWaiting(
  session: SessionLink,
  whyExited?: WhyExited,
): Pick<TerminalHandle, "waitFor" | "submit" | "continueTurn" | "run" | "adoptShell"> & {
  waitOnScreen(text: string | RegExp, options: WaitOptions): Promise<Screen>;
} {
  let lastTurn: Promise<unknown> | undefined;
  /** The number of this handle's latest turn. */
  let latestTurn: number | undefined;
  /** The number of its latest run, if that has rejected and left its command running. */
  let unfinishedRun: number | undefined;
  /** Resolves when only a run's command holds up the next turn, with that run's number, or when nothing does. */
  let lastRun: Promise<number | undefined> | undefined;

  /** The latest refusal because the shell had changed. The turns that were waiting then were meant for that shell too. */
  let shellChange: RpcError | undefined;

  /** Runs a wait under a timeout. The timeout's error says what the program is doing, and shows the screen. */
  async function bounded<Result>(
    name: string,
    { timeoutMs, signal, isCommand }: { timeoutMs: number; signal: AbortSignal | undefined; isCommand?: boolean },
    wait: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    if (!(timeoutMs >= 0 && timeoutMs <= MAX_WAIT_MS)) {
      throw new RpcError("invalid", `timeoutMs must be a number from 0 to ${MAX_WAIT_MS}, got ${timeoutMs}`);
    }
    const waiting = childController(signal);
    void session.link.after(timeoutMs, waiting.signal, () => waiting.abort());
    try {
      return await wait(waiting.signal);
    } catch (error) {
      if (signal?.aborted) throw new RpcError("aborted", "The call was aborted");
      if (!waiting.signal.aborted) throw await withWhyExited(error, waiting.signal);
      const lastChance = AbortSignal.timeout(LAST_SCREEN_MS);
      const [screen, explanation] = await Promise.all([
        session.ask("terminal.screen", {}, lastChance).catch(() => undefined),
        session.ask("terminal.explain", {}, lastChance).catch(() => undefined),
      ]);
      const problem = [`Waited ${timeoutMs} ms for ${name}`, explanation?.text.slice(0, -1)].filter(Boolean).join(". ");
      throw failure(
        "timeout",
        problem,
        screen,
        isCommand && explanation?.phase === "waiting" ? "wants-input" : undefined,
      );
    } finally {
      waiting.abort();
    }
  }

  async function withWhyExited(error: unknown, signal: AbortSignal): Promise<unknown> {
    if (!whyExited || latestTurn !== undefined || !isRpcError(error) || error.reason !== "exited") return error;
    const output = await session.read({ signal }).catch(() => {});
    const why = output && whyExited(output.text);
    return why ? new RpcError(error.code, `${why}. ${error.message}`, error.data, error.reason) : error;
  }

  async function waitUntil(wanted: Wanted, { timeoutMs = WAIT_TIMEOUT_MS, signal }: WaitOptions = {}): Promise<Screen> {
    return (await bounded(wanted.name, { timeoutMs, signal }, (waiting) => watchFor(session, wanted, waiting))).screen;
  }

  /** Waits for the earlier turns, unless a Ctrl-C cancels this one first. */
  function unlessInterrupted(
    earlier: (signal: AbortSignal) => Promise<unknown>,
    signal: AbortSignal,
  ): Promise<unknown> {
    const turn = childController(signal);
    const stopListening = session.interrupts.add(() =>
      turn.abort(new RpcError("aborted", "Ctrl-C overtook this input")),
    );
    return unlessAborted(earlier(turn.signal), turn.signal).finally(() => {
      stopListening();
      turn.abort(null);
    });
  }

  /** Resolves when the command of `run` asks for input, or else when `earlier` does. */
  function untilAsked(run: typeof lastRun, earlier: Promise<unknown>, signal: AbortSignal): Promise<unknown> {
    const asked = Promise.resolve(run).then(async (turn) => {
      if (turn === undefined) return earlier;
      const seen = await session.ask("terminal.wait", { for: "input", turn }, signal).catch(() => {});
      return seen && seen.turn?.exitCode === undefined ? undefined : earlier;
    });
    return Promise.race([earlier, asked]);
  }

  /**
   * Submits once this handle's earlier turns are over, and then waits with `finish`. A `submit` does not wait for a run
   * whose command is asking, since it is the answer.
   */
  function inTurn<Result>(
    name: string,
    { text, ...flags }: { text: string; atPrompt?: boolean; force?: boolean; interactive?: boolean },
    { timeoutMs = TURN_TIMEOUT_MS, signal }: WaitOptions,
    finish: (turn: number, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const [earlier, earlierRun] = [lastTurn, lastTurn && lastRun];
    const started = deferred<number>();
    let isEarlierOver = !earlier;
    void earlier?.then(() => {
      isEarlierOver = true;
    });
    let isSent = false;
    const knownChange = shellChange;
    const result = bounded(name, { timeoutMs, signal, isCommand: flags.atPrompt }, async (waiting) => {
      if (earlier)
        await unlessInterrupted(
          (either) => (flags.atPrompt ? earlier : untilAsked(earlierRun, earlier, either)),
          waiting,
        );
      if (shellChange !== knownChange) throw shellChange;
      const { turn } = await session
        .send("terminal.submit", { ...stage(session, text), ...flags }, waiting)
        .catch((error) => {
          if (isRpcError(error) && error.reason === "shell-changed") shellChange = error;
          return explainRefusal(session, error);
        });
      [latestTurn, isSent] = [turn, true];
      if (flags.atPrompt) started.resolve(turn);
      return finish(turn, waiting);
    }).catch((error: unknown) => {
      if (isSent || !isRpcError(error, "timeout")) throw error;
      const unsent = !flags.atPrompt && text.includes("\n") ? "Not every line was entered" : "The text was not entered";
      throw new RpcError("timeout", `${unsent}. ${error.message}`, error.data, error.reason);
    });
    const over = Promise.allSettled([earlier, result]).then(() => {
      if (lastTurn === over) lastTurn = undefined;
    });
    lastTurn = over;
    const settled = Promise.allSettled([result]);
    lastRun = Promise.race([started.promise, settled.then(() => earlierRun)]);
    // Resolve only after `lastTurn` is cleared. The caller's next turn is then sent at once, in order with its other
    // input. An answer cannot wait for the run before it, whose command may ask again.
    return settled.then(() => (isEarlierOver ? over : undefined)).then(() => result);
  }

  return {
    waitFor: async (condition, options) => waitUntil(wantedBy(condition), options),
    waitOnScreen: (text, options) => waitUntil({ ...wantedBy({ text }), where: "cell" } as Wanted, options),

    async submit(text, { until, force, ...options } = {}) {
      const isText = typeof until === "string" || (until && "exec" in until);
      const wanted = until === undefined ? undefined : wantedBy(isText ? { text: until } : until);
      const seen = await inTurn(wanted?.name ?? "the turn to end", { text, force }, options, (turn, signal) =>
        wanted
          ? watchFor(session, wanted, signal, { number: turn, input: text })
          : session.ask("terminal.wait", { for: "turn", turn }, signal),
      );
      return turnResult(seen, wanted !== undefined);
    },

    async continueTurn({ timeoutMs = TURN_TIMEOUT_MS, signal } = {}) {
      // To the host, turn 0 is the session's latest run whose result nobody has fetched.
      const [latest = 0, run] = [latestTurn, unfinishedRun];
      async function wait(waiting: AbortSignal): Promise<WaitResult> {
        const endOf = (turn: number): Promise<WaitResult> =>
          session.ask("terminal.wait", { for: "turn", turn }, waiting);
        const seen = await endOf(latest);
        const hasEndedRun = run !== undefined && seen.turn?.answers === run && seen.turn.exitCode !== undefined;
        return hasEndedRun ? endOf(run) : seen;
      }
      return turnResult(await bounded("the turn to end", { timeoutMs, signal }, wait), false);
    },

    async adoptShell({ timeoutMs = TURN_TIMEOUT_MS, signal } = {}) {
      await bounded("a shell to adopt", { timeoutMs, signal }, (waiting) =>
        session.send("terminal.adopt", {}, waiting),
      );
    },

    async run(text, { interactive, ...options } = {}) {
      let started: number | undefined;
      try {
        const seen = await inTurn(
          "the command to end",
          { text, atPrompt: true, interactive },
          options,
          (turn, signal) => {
            started = turn;
            return session.ask("terminal.wait", { for: "command", turn }, signal);
          },
        );
        if (!seen.command) throw endedEarly("shell", "before the command ended", seen);
        return seen.command;
      } catch (error) {
        if (started === undefined) throw error;
        unfinishedRun = started;
        throw await withOutput(session, error, started);
      }
    },
  };
}
