import { MAX_WAIT_MS, type Screen, TURN_TIMEOUT_MS, WAIT_TIMEOUT_MS, type WaitResult } from "@pstdio/contract";
import { childController, deferred, unlessAborted } from "@pstdio/plumbing/async";
import { isRpcError, RpcError } from "@pstdio/rpc";
import { screenText, transcriptSearch } from "@pstdio/terminal-rules/screen";
import { isFound, type Wanted, wantedBy } from "./conditions.ts";
import { stage } from "./input.ts";
import type { SessionLink } from "./session-link.ts";
import type { TerminalHandle, TurnResult, WaitOptions } from "./terminal-handle.ts";

/** How long a wait that has timed out spends fetching the screen for its error. */
const LAST_SCREEN_MS = 2000;

/** What to call when `submit` has refused, by the reason. */
const ADVICE: Record<string, string> = {
  menu: "Use answerPrompt",
  "no-text-input": 'Use key or type, such as key("q") or key("escape") to leave',
  "line-in-use": 'Wait for them to finish, drop their text with key("ctrl+c")',
};

const shows = ({ lines }: Screen): string => `The screen shows:\n${lines.join("\n").trimEnd()}`;

/** Adds to an error what only this API would say. The bare error is its `cause`, for a caller with words of its own. */
function explained(cause: RpcError, explanation: string, data = cause.data): RpcError {
  return Object.assign(new RpcError(cause.code, `${cause.message}. ${explanation}`, data, cause.reason), { cause });
}

function failure(code: "timeout" | "closed", problem: string, screen: Screen | undefined, reason?: string): RpcError {
  const error = new RpcError(code, problem, undefined, reason);
  return screen ? explained(error, shows(screen), screen) : error;
}

/** The error for a wait that the end of its session cut short. It gives the cause if the device was lost. */
function endedEarly(what: "program" | "shell", when: string, { lost, screen, exit }: WaitResult): RpcError {
  const how = exit?.signal ? `, by ${exit.signal}` : typeof exit?.code === "number" ? `, with code ${exit.code}` : "";
  const problem = lost ? `The ${what} was lost ${when}: ${lost}` : `The ${what} exited ${when}${how}`;
  return failure("closed", problem, screen, lost ? undefined : "exited");
}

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

  /** Asks the host for each new state of the screen until `wanted` holds. */
  async function watchFor(
    wanted: Wanted,
    signal: AbortSignal,
    turn?: { number: number; input: string },
  ): Promise<WaitResult> {
    const quietMs = "quietMs" in wanted ? wanted.quietMs : undefined;
    const isMatch = wanted.for === "change" && matcherFor(wanted, signal, turn?.input);
    for (let after: number | undefined; ; ) {
      const seen = await session.ask("terminal.wait", { for: wanted.for, after, quietMs, turn: turn?.number }, signal);
      if (isMatch ? await isMatch(seen) : seen.evidence !== "exit" || wanted.for === "exit" || wanted.for === "quiet")
        return seen;
      if (seen.hasEnded) throw endedEarly("program", `while waiting for ${wanted.name}`, seen);
      after = seen.version;
    }
  }

  /** Gives a function that takes each state of the screen in order, and tells whether a condition on text holds. */
  function matcherFor(
    { pattern, where, since }: Wanted & { for: "change" },
    signal: AbortSignal,
    input: string | undefined,
  ): (seen: WaitResult) => Promise<boolean> {
    const searchFrom = (seq: number | undefined): (() => Promise<boolean>) =>
      transcriptSearch(
        (page) => session.read({ ...page, signal }),
        seq,
        (text) => isFound(pattern, text),
      );
    const isInOutput = searchFrom(since);
    let last: WaitResult | undefined;
    return async (seen) => {
      const { screen, unwrapped, turn, scrolledRows } = seen;
      const isShown = (): boolean => isFound(pattern, screenText(screen));
      if (where === "cell") return isShown();
      const isWrapped = (): boolean => unwrapped !== undefined && isFound(pattern, unwrapped);
      if (where === "gone") return !isShown() && !isWrapped();
      // Within a turn, only that turn's own text counts.
      if (turn) return isFound(pattern, turn.searchable, turn.mayRepeatInput ? input : undefined);
      if (where === "output") return isInOutput();
      const before = last;
      last = seen;
      // Rows that were printed since the last screen may have scrolled away already.
      const hasMissedRows = before !== undefined && scrolledRows - before.scrolledRows > before.screen.cursor.y;
      return isShown() || isWrapped() || (hasMissedRows && searchFrom(before.seq)());
    };
  }

  async function waitUntil(wanted: Wanted, { timeoutMs = WAIT_TIMEOUT_MS, signal }: WaitOptions = {}): Promise<Screen> {
    return (await bounded(wanted.name, { timeoutMs, signal }, (waiting) => watchFor(wanted, waiting))).screen;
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

  async function explainRefusal(error: unknown): Promise<never> {
    if (!isRpcError(error)) throw error;
    const advice = ADVICE[error.reason ?? ""];
    if (advice) {
      const screen = await session.ask("terminal.screen", {}, AbortSignal.timeout(LAST_SCREEN_MS)).catch(() => {});
      throw explained(error, `${advice}, or pass force to send it anyway${screen ? `. ${shows(screen)}` : ""}`);
    }
    if (error.reason !== "exited") throw error;
    // A program that could not start usually says why on its screen.
    const seen = await session
      .ask("terminal.wait", { for: "exit" }, AbortSignal.timeout(LAST_SCREEN_MS))
      .catch(() => {});
    throw seen ? endedEarly("program", "before it took the input", seen) : error;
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

  /** Adds the output so far to the error of a run whose command has started. */
  async function withOutput(error: unknown, turn: number): Promise<unknown> {
    if (!isRpcError(error) || error.code === "aborted") return error;
    const lastChance = AbortSignal.timeout(LAST_SCREEN_MS);
    const seen = await session.ask("terminal.wait", { for: "change", turn }, lastChance).catch(() => {});
    if (!seen?.turn) return error;
    const { text: output, truncated } = seen.turn;
    return Object.assign(error, { data: { ...Object(error.data), output, ...(truncated && { truncated }) } });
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
    const result = bounded(name, { timeoutMs, signal, isCommand: flags.atPrompt }, async (waiting) => {
      if (earlier)
        await unlessInterrupted(
          (either) => (flags.atPrompt ? earlier : untilAsked(earlierRun, earlier, either)),
          waiting,
        );
      const { turn } = await session
        .send("terminal.submit", { ...stage(session, text), ...flags }, waiting)
        .catch(explainRefusal);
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
          ? watchFor(wanted, signal, { number: turn, input: text })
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
        throw await withOutput(error, started);
      }
    },
  };
}
