import { SETTLE_TIMEOUT_MS } from "@pstdio/contract";
import { deferred, ignorable, untilAny } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import type { HookWord, ShellMark } from "../../session/shell-marks.ts";
import { COMMAND_WAIT_S, encodeCommand, GIVE_BACK_KEYS, NO_COMMAND, TAKE_KEYS } from "../../shells/protocol.ts";
import type { Keyboard } from "../input/pacer.ts";
import { checkHooks, noHooks } from "./lost-hooks.ts";
import type { PartsWithTurns, Turn } from "./turn.ts";

/**
 * The host's attempts to reach the hook by typing its keys. An editor that is in the middle of a key sequence swallows
 * the first attempt. If the second fails too, a search or a picker is probably open, so later attempts `first` send a
 * key that leaves it: Ctrl-G, or Escape for Zsh's vi mode.
 */
const KNOCKS = [
  { waitMs: 200 },
  { waitMs: 300 },
  { first: "\x07", waitMs: 500 },
  { first: "\x1b", waitMs: 500 },
  { waitMs: 5000 },
];
/** How long a shell may take to start a command that it has been given. A long one is read a byte at a time. */
const START_WAIT_MS = 6 * COMMAND_WAIT_S * 1000;
/** How long to wait at a prompt that has no mark. Some themes show such a prompt while the shell is still loading. */
const INSTANT_PROMPT_MS = 5000;

type News = HookWord | ShellMark["kind"];

/** Runs commands in a shell that has the hooks. `shells/protocol.ts` describes how one is handed over. */
export class Shell {
  readonly #driven: PartsWithTurns;
  /** Whether the hooks hold a line that a person had half typed. */
  #isLineAside = false;

  constructor(driven: PartsWithTurns) {
    this.#driven = driven;
    const { session, input } = driven;
    session.marks.words.add((word) => {
      this.#isLineAside ||= word === "put-aside";
    });
    const giveBack = async (): Promise<void> =>
      input.together(1, new AbortController().signal, (keyboard) => this.#giveLineBack(keyboard));
    session.marks.handlers.add(({ kind }) => void (kind === "prompt" && this.#isLineAside && ignorable(giveBack())));
  }

  /** Resolves the turn's number once the shell has started the command. */
  run({ text, interactive }: { text: string; interactive?: boolean }, owner: AbortSignal): Promise<number> {
    const { session, input, turns } = this.#driven;
    if (text.includes("\0")) throw new RpcError("invalid", "A command cannot contain a NUL character");
    const command = text.replace(/\r\n?/g, "\n");

    return input.together(text.length + 1, owner, async (keyboard) => {
      await this.#untilPrompt(keyboard);
      const isHandedOver = session.marks.hasHookedEditor;
      if (isHandedOver) await this.#knock(keyboard);
      if (session.marks.isContinuing)
        throw busy("A command that was typed earlier is still waiting for its end", "unfinished-line");
      const turn = turns.begin({ input: command, kind: "run", interactive });
      const send = (): Promise<void> => (isHandedOver ? this.#handOver(command, keyboard) : type(command, keyboard));
      turn.hasEcho = true;
      const news = await this.#answerTo(
        send,
        ["command", "prompt", "incomplete", "continuation"],
        START_WAIT_MS,
        keyboard,
      );
      if (news === "continuation") await this.#abandon(keyboard);
      if (news !== "incomplete" && news !== "continuation") return turn.number;
      throw new RpcError(
        "invalid",
        "The command is incomplete, so it was not run: a quote, a block or a heredoc is still open",
        undefined,
        "incomplete",
      );
    });
  }

  /** Throws if a run whose command is waiting for input can go no further. */
  async checkWaiting(turn: Turn, signal: AbortSignal): Promise<void> {
    await checkHooks(this.#driven, signal);
    if (turn.ending || turn.options.interactive !== false) return;
    const screen = await this.#driven.screen.read();
    const message = `The command is waiting for input, and was left running. The screen shows:\n${screen.lines.join("\n").trimEnd()}`;
    throw new RpcError("busy", message, screen, "wants-input");
  }

  async #untilPrompt(keyboard: Keyboard): Promise<void> {
    const { session, observer, activity } = this.#driven;
    const { marks } = session;
    if (!marks.reader) throw unsupported("run needs an interactive Bash, Zsh, fish or PowerShell: use submit");
    if (marks.latest?.kind === "prompt") await keyboard.untilReady();

    for await (const observation of observer.looksAhead(keyboard.signal)) {
      const isWaiting = observation.state.waiting === true;
      if (marks.unsupported)
        throw unsupported(`run needs Bash 5.1 or PowerShell 7 at least, and this is ${marks.unsupported}`);
      if (keyboard.isHurried()) throw new RpcError("aborted", "Ctrl-C overtook this command");
      if (marks.latest?.kind === "prompt" && (isWaiting || marks.isContinuing)) return;
      if (!marks.latest && isWaiting && (!observation.isGuess || activity.quietMs >= INSTANT_PROMPT_MS)) {
        const problem = "The shell is waiting for input, but its hooks have not loaded";
        throw noHooks(`${problem}: its start-up files ask a question, replace it, or were interrupted`);
      }
      if (marks.latest?.kind !== "command") continue;
      // Input that was just sent, such as a Ctrl-C, may be about to end the command.
      if (!isWaiting && activity.since(activity.inputAt) < SETTLE_TIMEOUT_MS) continue;
      await checkHooks(this.#driven, keyboard.signal);
      if (marks.latest.kind === "command") {
        throw busy("The shell is not at its prompt: a command is still running", "command-running");
      }
    }
  }

  /** Resolves when the hook is reading, or when the shell turns out to be at a continuation prompt. */
  async #knock(keyboard: Keyboard): Promise<void> {
    if (this.#driven.session.marks.isContinuing) return;
    try {
      for (const { first, waitMs } of KNOCKS) {
        const knock = async (): Promise<void> => {
          if (first) await keyboard.tellHooks(first).then(keyboard.untilReady);
          await keyboard.tellHooks(TAKE_KEYS);
        };
        if (await this.#answerTo(knock, ["ready", "continuation"], waitMs, keyboard)) return;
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
    const { input, session } = this.#driven;
    const stop = session.marks.words.add((word) => word === "ready" && input.reply(NO_COMMAND));
    await input.together(0, new AbortController().signal, (keyboard) => keyboard.untilReady()).finally(stop);
  }

  #handOver(command: string, keyboard: Keyboard): Promise<void> {
    if (keyboard.signal.aborted) return keyboard.tellHooks(NO_COMMAND);
    const stop = this.#driven.session.marks.words.add((word) => {
      if (word !== "incomplete") this.#driven.activity.noteEnter();
      stop();
    });
    return keyboard.tellHooks(encodeCommand(command));
  }

  /** Takes the shell from a continuation prompt back to a clean one. */
  async #abandon(keyboard: Keyboard): Promise<void> {
    await keyboard.untilReady();
    await this.#answerTo(() => keyboard.tellHooks("\x03"), ["prompt"], SETTLE_TIMEOUT_MS, keyboard);
    await this.#giveLineBack(keyboard);
  }

  async #giveLineBack(keyboard: Keyboard): Promise<void> {
    const { session, activity } = this.#driven;
    await keyboard.untilReady();
    // If a line that was typed ahead is running by now, leave this for the next prompt.
    if (!this.#isLineAside || session.marks.latest?.kind !== "prompt" || activity.hasEnterSinceMark) return;
    this.#isLineAside = false;
    await keyboard.tellHooks(GIVE_BACK_KEYS);
    await keyboard.untilReady();
  }

  /** Sends something, and resolves the first of `wanted` that the shell then says, or `undefined` after `waitMs`. */
  async #answerTo(
    send: () => Promise<void>,
    wanted: News[],
    waitMs: number,
    keyboard: Keyboard,
  ): Promise<News | undefined> {
    const { session, clock } = this.#driven;
    const answer = deferred<News | undefined>();
    let heard: News | undefined;
    const hear = (news: News): void => {
      if (!wanted.includes(news)) return;
      heard ??= news;
      answer.resolve(news);
    };
    const stops = [session.marks.words.add(hear), session.marks.handlers.add(({ kind }) => hear(kind))];
    try {
      await send();
      const deadline = clock.elapsed() + waitMs;
      while (!heard && clock.elapsed() < deadline && !keyboard.isHurried()) {
        await untilAny([keyboard.signal], (signal) => Promise.race([answer.promise, clock.pause(100, signal)]));
      }
      return heard;
    } finally {
      for (const stop of stops) stop();
    }
  }
}

/** Types the command. This is for a shell with no line editor, or one whose hooks cannot be handed a command. */
async function type(command: string, keyboard: Keyboard): Promise<void> {
  await keyboard.paste(command);
  await keyboard.press("enter");
}

const busy = (message: string, reason: string): RpcError => new RpcError("busy", message, undefined, reason);
const unsupported = (message: string): RpcError => new RpcError("unavailable", message, undefined, "unsupported-shell");
