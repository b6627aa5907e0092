import { SETTLE_TIMEOUT_MS } from "@pstdio/contract";
import { childController, ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import type { HookWord, ShellMark } from "../../session/shell-marks.ts";
import { COMMAND_WAIT_S, encodeCommand, GIVE_BACK_KEYS, NO_COMMAND, TAKE_KEYS } from "../../shells/protocol.ts";
import { hasLostHooks, isGuess, type JudgedState } from "../conditions.ts";
import type { Driver } from "../driver.ts";
import { MS } from "../durations.ts";
import type { DriverEvent } from "../events.ts";
import type { Keyboard } from "../input/queue.ts";
import { isReadyForInput } from "../readiness.ts";
import { quietMs } from "../state.ts";
import { never } from "../until.ts";
import type { TurnOptions, Turns } from "./turn.ts";

/**
 * The host's attempts to reach the hook by typing its keys. An editor that is in the middle of a key sequence swallows
 * the first attempt. If the second fails too, a search or a picker is probably open, so later attempts `first` send a
 * key that leaves it: Ctrl-G, or Escape for Zsh's vi mode.
 */
const ATTEMPTS = [
  { waitMs: MS.mark },
  { waitMs: MS.still },
  { first: "\x07", waitMs: MS.echo },
  { first: "\x1b", waitMs: MS.echo },
  { waitMs: MS.leftOver },
];
/** How long a shell may take to start a command that it has been given. A long one is read a byte at a time. */
const START_WAIT_MS = 6 * COMMAND_WAIT_S * 1000;

type Said = HookWord | ShellMark["kind"];

/** Runs commands in a shell that has the hooks. `shells/protocol.ts` describes how one is handed over. */
export class Shell {
  readonly #driver: Driver;
  readonly #turns: Turns;
  /** Whether the hooks hold a line that a person had half typed. */
  #isLineAside = false;

  constructor(driver: Driver, turns: Turns) {
    this.#driver = driver;
    this.#turns = turns;
    const { session, input } = driver;
    session.marks.words.add((word) => {
      this.#isLineAside ||= word === "put-aside";
    });
    const giveBack = async (): Promise<unknown> =>
      input.together(1, new AbortController().signal, (keyboard) => this.#giveLineBack(keyboard));
    session.marks.handlers.add(({ kind }) => void (kind === "prompt" && this.#isLineAside && ignorable(giveBack())));
  }

  /** Resolves the turn's number once the shell has started the command. */
  async run({ text, interactive }: { text: string; interactive?: boolean }, owner: AbortSignal): Promise<number> {
    const { input } = this.#driver;
    if (text.includes("\0")) throw new RpcError("invalid", "A command cannot contain a NUL character");
    const command = text.replace(/\r\n?/g, "\n");

    let number = 0;
    await input.together(text.length + 1, owner, async (keyboard) => {
      await this.#untilPrompt(keyboard);
      number = await this.handOver({ input: command, kind: "run", interactive }, keyboard);
    });
    return number;
  }

  /** Whether a person may have left text at the shell's prompt, which its hooks can put aside and give back. */
  canSetAside({ personsLine, verdict }: JudgedState): boolean {
    return (
      personsLine.kind === "typing" && verdict.evidence.isAtMarkedPrompt && this.#driver.session.marks.hasHookedEditor
    );
  }

  /** Gives a command to a shell that is at its prompt, and resolves the turn's number once that has started it. */
  async handOver(options: TurnOptions, keyboard: Keyboard): Promise<number> {
    const { marks } = this.#driver.session;
    const { input: command } = options;
    const isHooked = marks.hasHookedEditor;
    if (isHooked) await this.#reachHook(keyboard);
    if (marks.isContinuing)
      throw busy("A command that was typed earlier is still waiting for its end", "unfinished-line");
    if (!isHooked) await keyboard.checkLength(command);
    const turn = this.#turns.begin(options);
    turn.hasEcho = true;
    const tellHook = (): Promise<void> =>
      keyboard.tellHooks(keyboard.signal.aborted ? NO_COMMAND : encodeCommand(command));
    const send = isHooked ? tellHook : () => keyboard.pasteNow(command).then(() => keyboard.press("enter"));
    const said = await this.#answerTo(
      send,
      ["command", "prompt", "incomplete", "continuation"],
      START_WAIT_MS,
      keyboard,
    );
    if (said === "continuation") await this.#abandon(keyboard);
    if (said !== "incomplete" && said !== "continuation") return turn.number;
    const problem = "The command is incomplete, so it was not run: a quote, a block or a heredoc is still open";
    throw new RpcError("invalid", problem, undefined, "incomplete");
  }

  async #untilPrompt({ signal, hurry }: Keyboard): Promise<void> {
    const { session, until } = this.#driver;
    const { marks } = session;
    if (!marks.secret) throw unsupported("run needs an interactive Bash, Zsh, fish or PowerShell: use submit");

    function outcomeOf(state: JudgedState, began: number): RpcError | boolean {
      const { now, shell, phase, input, verdict } = state;
      const isWaiting = phase.kind === "waiting";
      if (marks.unsupported)
        return unsupported(`run needs Bash 5.1 or PowerShell 7 at least, and this is ${marks.unsupported}`);
      if (shell === "unmarked") {
        // Some themes show a prompt while the shell is still loading.
        const problem = "The shell is waiting for input, but its hooks have not loaded";
        const isStuck = isWaiting && (!isGuess(state) || quietMs(state) >= MS.leftOver);
        return isStuck && noHooks(`${problem}: its start-up files ask a question, replace it, or were interrupted`);
      }
      if (shell !== "command") return (isWaiting || marks.isContinuing) && isReadyForInput(state, began);
      if (hasLostHooks(state)) return lostHooks();
      // A new shell with a clock in its prompt looks busy after each tick, so give it time to be seen at rest.
      if (verdict.unhookedSince !== undefined && now - Math.max(verdict.unhookedSince, began) < MS.slowAnswer)
        return false;
      // Input that was just sent, such as a Ctrl-C, may be about to end the command.
      const mayEnd = !isWaiting && now - input.at < SETTLE_TIMEOUT_MS;
      return !mayEnd && busy("The shell is not at its prompt: a command is still running", "command-running");
    }
    const outcome = await until(outcomeOf, { signal, giveUp: hurry });
    signal.throwIfAborted();
    if (outcome !== true) throw outcome ?? new RpcError("aborted", "Ctrl-C overtook this command");
  }

  /** Resolves when the hook is reading, or when the shell turns out to be at a continuation prompt. */
  async #reachHook(keyboard: Keyboard): Promise<void> {
    if (this.#driver.session.marks.isContinuing) return;
    try {
      for (const { first, waitMs } of ATTEMPTS) {
        const attempt = async (): Promise<void> => {
          if (first) await keyboard.tellHooks(first).then(keyboard.untilReady);
          await keyboard.tellHooks(TAKE_KEYS);
        };
        if (await this.#answerTo(attempt, ["ready", "continuation"], waitMs, keyboard)) return;
      }
    } catch (error) {
      void ignorable(this.#dismissLateHook());
      throw error;
    }
    throw noHooks("The shell's line editor does not answer the keys of the hooks");
  }

  /**
   * Sends `NO_COMMAND` to a hook that answers after its run was given up. It would otherwise swallow a person's keys.
   */
  async #dismissLateHook(): Promise<void> {
    const { input, session } = this.#driver;
    const stop = session.marks.words.add((word) => word === "ready" && input.reply(NO_COMMAND));
    await input.together(0, new AbortController().signal, (keyboard) => keyboard.untilReady()).finally(stop);
  }

  /** Takes the shell from a continuation prompt back to a clean one. */
  async #abandon(keyboard: Keyboard): Promise<void> {
    await keyboard.untilReady();
    await this.#answerTo(() => keyboard.tellHooks("\x03"), ["prompt"], SETTLE_TIMEOUT_MS, keyboard);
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

  /** Sends something, and resolves the first of `wanted` that the shell then says, or `undefined` after `withinMs`. */
  async #answerTo(
    send: () => Promise<unknown>,
    wanted: Said[],
    withinMs: number,
    keyboard: Keyboard,
  ): Promise<Said | undefined> {
    const { until } = this.#driver;
    const { signal, hurry } = keyboard;
    const saidIn = (event: DriverEvent): Said | undefined =>
      wanted.find((each) => each === (event.type === "word" ? event.word : event.type === "mark" && event.mark.kind));
    const listening = childController(hurry);
    const options = { need: "event", signal, giveUp: listening.signal } as const;
    // Listen from before the send, since the answer can come first.
    const answer = ignorable(until((_state, _began, event) => event && saidIn(event), options));
    try {
      await send();
      return await Promise.race([answer, until(never, { ...options, withinMs })]);
    } finally {
      listening.abort(null);
    }
  }
}

const busy = (message: string, reason: string): RpcError => new RpcError("busy", message, undefined, reason);
const unsupported = (message: string): RpcError => new RpcError("unavailable", message, undefined, "unsupported-shell");
const noHooks = (message: string): RpcError => new RpcError("unavailable", message, undefined, "no-hooks");

export const lostHooks = (): RpcError =>
  noHooks("The shell's hooks are gone, as after exec, so run cannot tell where a command ends: use submit");
