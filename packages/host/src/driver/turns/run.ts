import { SETTLE_TIMEOUT_MS } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { endsInPrompt } from "../../screen/input-place.ts";
import { keepsPager, withLineFeeds } from "../../shells/command-text.ts";
import { encodePlainCommand, PLAIN_NO_COMMAND, PLAIN_TAKE } from "../../shells/posix.ts";
import { COMMAND_WAIT_S, encodeCommand, GIVE_BACK_KEYS, NO_COMMAND, TAKE_KEYS } from "../../shells/protocol.ts";
import { hasLostHooks, isAtNestedShell, isGuess, type JudgedState } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { Keyboard } from "../input/queue.ts";
import { isLineInUse } from "../persons-line.ts";
import { isReadyForInput } from "../readiness.ts";
import { type DriverState, quietMs } from "../state.ts";
import { answerTo, dismissLate } from "./hook-answer.ts";
import { overtaken, unsupportedShell } from "./refusals.ts";
import { type Caller, ShellChange } from "./shell-change.ts";
import type { TurnOptions, Turns } from "./turn.ts";

/**
 * The host's attempts to reach the hook by typing its keys. An editor that is in the middle of a key sequence swallows
 * the first attempt. If the second fails too, a search or a picker is probably open, so later attempts `first` send a
 * key that leaves it: Ctrl-G, or Escape for Zsh's vi mode. The last `isPatient` with a shell that has yet to read any.
 */
const ATTEMPTS = [
  { waitMs: MS.mark },
  { waitMs: MS.still },
  { first: "\x07", waitMs: MS.echo },
  { first: "\x1b", waitMs: MS.echo },
  { waitMs: MS.leftOver, isPatient: true },
];
/** How long a shell may take to start a command that it has been given. A long one is read a byte at a time. */
const START_WAIT_MS = 6 * COMMAND_WAIT_S * 1000;

interface Hook {
  take: string;
  attempts: { first?: string; waitMs: number; isPatient?: boolean }[];
  encode(command: string, hasNoPager: boolean): string;
  noCommand: string;
}

/** How a command is handed over, by the kind of editor that the shell has named. */
const HOOKS: Record<string, Hook | undefined> = {
  hooked: { take: TAKE_KEYS, attempts: ATTEMPTS, encode: encodeCommand, noCommand: NO_COMMAND },
  plain: {
    take: PLAIN_TAKE,
    attempts: [{ waitMs: MS.longSilence }],
    encode: encodePlainCommand,
    noCommand: PLAIN_NO_COMMAND,
  },
};

/** Runs commands in a shell that has the hooks. `shells/protocol.ts` describes how one is handed over. */
export class Shell {
  readonly #driver: Driver;
  readonly #turns: Turns;
  readonly #change: ShellChange;
  /** Whether the hooks hold a line that a person had half typed. */
  #isLineAside = false;
  /** When the last input before the latest prompt was sent. */
  #inputBeforePrompt = -Infinity;
  /** Whether a person's latest keys went to a program that reads single keys, such as a pager. */
  #wereKeysTaken = false;

  constructor(driver: Driver, turns: Turns) {
    this.#driver = driver;
    this.#turns = turns;
    const { session, input } = driver;
    this.#change = new ShellChange(session.marks);
    session.marks.words.add((word) => {
      this.#isLineAside ||= word === "put-aside";
    });
    session.marks.handlers.add(() => {
      this.#inputBeforePrompt = driver.state.input.at;
    });
    input.sent.add(({ by }) => {
      const { sample, screen } = driver.state;
      if (by.person) this.#wereKeysTaken = sample?.kernel.isCanonical === false || screen?.summary.isInterface === true;
    });
    const giveBack = async (): Promise<unknown> =>
      input.together(1, new AbortController().signal, (keyboard) => this.#giveLineBack(keyboard));
    session.marks.handlers.add(({ kind }) => void (kind === "prompt" && this.#isLineAside && ignorable(giveBack())));
  }

  /** Resolves the turn's number once the shell has started the command. */
  async run(
    { text, interactive }: { text: string; interactive?: boolean },
    owner: AbortSignal,
    caller: Caller,
  ): Promise<number> {
    const { input } = this.#driver;
    if (text.includes("\0")) throw new RpcError("invalid", "A command cannot contain a NUL character");
    const command = withLineFeeds(text);

    let number = 0;
    await input.together(text.length + 1, owner, async (keyboard) => {
      this.#change.check(caller);
      await this.#untilPrompt(keyboard);
      number = await this.handOver({ input: command, kind: "run", interactive }, keyboard, caller);
    });
    return number;
  }

  /** Whether a person may have left text at the shell's prompt, which its hooks can put aside and give back. */
  canSetAside({ personsLine, verdict }: JudgedState): boolean {
    return (
      personsLine.kind === "typing" &&
      verdict.evidence.isAtMarkedPrompt &&
      this.#driver.session.marks.editor === "hooked"
    );
  }

  /** The caller knows which shell it has just adopted, whatever became of an earlier one. */
  noteAdopted(caller: Caller): void {
    this.#change.noteKnown(caller);
  }

  /** Gives a command to a shell that is at its prompt, and resolves the turn's number once that has started it. */
  async handOver(options: TurnOptions, keyboard: Keyboard, caller?: Caller): Promise<number> {
    const { marks } = this.#driver.session;
    const { input: command } = options;
    this.#change.check(caller);
    const hook = HOOKS[marks.editor ?? ""];
    if (hook && !marks.isContinuing) await this.#reachHook(hook, keyboard, caller);
    if (marks.isContinuing)
      throw busy("A command that was typed earlier is still waiting for its end", "unfinished-line");
    if (!hook) await keyboard.checkLength(command);
    const turn = this.#turns.begin(options);
    turn.hasEcho = true;
    const hasNoPager = options.kind === "run" && !keepsPager(command);
    this.#change.noteCommand(command, caller);
    const send = hook
      ? () => keyboard.tellHooks(keyboard.signal.aborted ? hook.noCommand : hook.encode(command, hasNoPager))
      : () => keyboard.pasteNow(command).then(() => keyboard.press("enter"));
    const said = await answerTo(this.#driver, keyboard, send, {
      wanted: ["command", "prompt", "incomplete", "continuation"],
      withinMs: START_WAIT_MS,
    });
    if (said === "continuation") await this.#abandon(keyboard);
    if (said !== "incomplete" && said !== "continuation") return turn.number;
    const problem = "The command is incomplete, so it was not run: a quote, a block or a heredoc is still open";
    throw new RpcError("invalid", problem, undefined, "incomplete");
  }

  async #untilPrompt({ signal, hurry }: Keyboard): Promise<void> {
    const { session, until } = this.#driver;
    const { marks } = session;
    if (!marks.secret)
      throw unsupportedShell(
        "run needs an interactive shell. If one is waiting here, call adoptShell(), and otherwise use submit",
      );

    function outcomeOf(state: JudgedState, began: number): RpcError | boolean {
      const { now, shell, phase, input, verdict } = state;
      const isWaiting = phase.kind === "waiting";
      if (marks.unsupported) return unsupportedShell(`run needs a newer shell than ${marks.unsupported}`);
      if (shell === "unmarked") {
        // Some themes show a prompt while the shell is still loading.
        const problem = "The shell is waiting for input, but its hooks have not loaded";
        const isStuck = isWaiting && (!isGuess(state) || quietMs(state) >= MS.leftOver);
        return isStuck && noHooks(`${problem}: its start-up files ask a question, replace it, or were interrupted`);
      }
      // A plain shell does not mark the start of a command that was typed. One that was typed ahead shows only as a job.
      const { foreground, epoch } = verdict.sample;
      const hasJob = foreground?.isJob === true && epoch === state.epoch && !marks.isAdopted;
      const isRunning = shell === "command" || (marks.editor === "plain" && (shell === "entered" || hasJob));
      if (!isRunning) return (isWaiting || marks.isContinuing) && isReadyForInput(state, began);
      if (hasLostHooks(state)) return lostHooks();
      if (isAtNestedShell(state)) return nestedShell();
      // A new shell with a clock in its prompt looks busy after each tick, so give it time to be seen at rest.
      if (verdict.unhookedSince !== undefined && now - Math.max(verdict.unhookedSince, began) < MS.slowAnswer)
        return false;
      // Input that was just sent, such as a Ctrl-C, may be about to end the command.
      const mayEnd = now - input.at < (isWaiting && shell === "command" ? 0 : SETTLE_TIMEOUT_MS);
      return !mayEnd && busy("The shell is not at its prompt: a command is still running", "command-running");
    }
    const outcome = await until(outcomeOf, { signal, giveUp: hurry });
    signal.throwIfAborted();
    if (outcome !== true) throw outcome ?? overtaken(signal);
  }

  /** Resolves when the hook is reading, or when the shell turns out to be at a continuation prompt. */
  async #reachHook(hook: Hook, keyboard: Keyboard, caller: Caller | undefined): Promise<void> {
    const { session, state, until } = this.#driver;
    const { marks } = session;
    const hasChanged = (): boolean => this.#change.isPendingFor(caller);
    if (hook === HOOKS.plain && this.#mayHoldText())
      throw busy(
        "Nothing was sent, because there is text on the line, which this shell cannot set aside",
        "line-in-use",
      );
    let said: unknown;
    try {
      for (const { first, waitMs, isPatient } of hook.attempts) {
        const latest = isPatient && (await until((now) => now, { signal: keyboard.signal }));
        const withinMs = latest && seemsUnread(latest, state) ? START_WAIT_MS : waitMs;
        const attempt = async (): Promise<void> => {
          if (first) await keyboard.tellHooks(first).then(keyboard.untilReady);
          await keyboard.tellHooks(hook.take);
        };
        said = await answerTo(this.#driver, keyboard, attempt, { wanted: ["ready", "continuation"], withinMs });
        if (said || hasChanged()) break;
      }
    } finally {
      if (!said) dismissLate(this.#driver, "ready", hook.noCommand, START_WAIT_MS);
    }
    if (!said && !hasChanged() && marks.isAdopted) marks.forgetAdopted();
    // The keys may have reached the outer shell, whose hook is now waiting.
    if (said === "ready" && hasChanged()) await keyboard.tellHooks(hook.noCommand);
    this.#change.check(caller);
    if (!said) throw noHooks("The shell does not answer the keys of its hooks");
  }

  /** Whether a plain shell's line may hold text. What was typed ahead can be out of sight, above a command's output. */
  #mayHoldText(): boolean {
    const { input, state } = this.#driver;
    const { personsLine, verdict } = state;
    if (input.hasOpenLine && state.input.at > this.#inputBeforePrompt) return true;
    if (personsLine.kind === "typing" && personsLine.length > 0 && !this.#wereKeysTaken) return true;
    return !!verdict && isLineInUse({ ...state, verdict });
  }

  /** Takes the shell from a continuation prompt back to a clean one. */
  async #abandon(keyboard: Keyboard): Promise<void> {
    await keyboard.untilReady();
    const interrupt = (): Promise<void> => keyboard.tellHooks("\x03");
    await answerTo(this.#driver, keyboard, interrupt, { wanted: ["prompt"], withinMs: SETTLE_TIMEOUT_MS });
    await this.#giveLineBack(keyboard);
  }

  async #giveLineBack(keyboard: Keyboard): Promise<void> {
    await keyboard.untilReady();
    // If a line that was typed ahead is running by now, leave this for the next prompt.
    if (!this.#isLineAside || this.#driver.state.shell !== "prompt") return;
    this.#isLineAside = false;
    await keyboard.tellHooks(GIVE_BACK_KEYS);
    await keyboard.untilReady();
  }
}

/** The hooks' keys as a terminal itself echoes them, at the end of a line. */
const ECHOED_KEYS = /\^\^(?:\^[\^G[])*$/;

/**
 * Whether the keys that were sent since `before` are still waiting to be read. Nothing comes back over a slow link, and
 * only the terminal echoes them while the shell works out its prompt.
 */
function seemsUnread({ output, verdict }: JudgedState, before: DriverState): boolean {
  const { beforeCursor = "" } = verdict.summary;
  const echo = ECHOED_KEYS.exec(beforeCursor);
  return output.seq === before.output.seq || (echo !== null && !endsInPrompt(beforeCursor.slice(0, echo.index)));
}

const busy = (message: string, reason: string): RpcError => new RpcError("busy", message, undefined, reason);
const ADOPT = "If a shell is at its prompt, call adoptShell()";
const noHooks = (message: string): RpcError =>
  new RpcError("unavailable", `${message}. ${ADOPT}`, undefined, "no-hooks");

export const lostHooks = (): RpcError =>
  noHooks("The shell's hooks are gone, as after exec, so run cannot tell where a command ends");

export const nestedShell = (): RpcError =>
  busy(
    "A command seems to have opened another shell, and is still running. Call adoptShell() to run commands in that",
    "nested-shell",
  );
