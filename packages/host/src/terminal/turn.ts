import { RUN_OUTPUT_BYTES, type Sighting } from "@pstdio/contract";
import { fromCharacterStart, textOf } from "@pstdio/contract/internal";
import { RpcError } from "@pstdio/rpc";
import { ByteQueue } from "@pstdio/rpc/internal";
import type { ShellMark } from "../session/shell-marks.ts";
import type { DrivenSession } from "./driven-session.ts";
import { plainText } from "./plain-text.ts";

/** Commands of one turn whose output is kept apart from the prompts between them. Later ones run together. */
const MAX_SPANS = 1024;

/** One `submit`: a paste, an Enter, and what the program then does. A session follows only its latest. */
export class Turn {
  readonly number: number;
  /** Whether the screen showed a place for input before, so that one can be expected again. */
  hadInputPlace = false;
  /** The shell's latest mark since the turn began. */
  mark: ShellMark | undefined;
  readonly #driven: DrivenSession;
  /** Where each command's output lies. */
  readonly #spans: { start: number; end: number }[] = [];
  #hasEcho = false;
  #reading: Promise<Sighting["command"]> | undefined;

  private constructor(driven: DrivenSession) {
    this.#driven = driven;
    this.number = (driven.turn?.number ?? 0) + 1;
  }

  /** Resolves once the Enter is written. With `atPrompt`, it sends nothing unless a shell is at its prompt. */
  static async submit(driven: DrivenSession, text: string, atPrompt: boolean, owner: AbortSignal): Promise<Turn> {
    const { session, screen, input } = driven;
    if (atPrompt && session.channel && session.channel.markSecret === undefined) {
      throw new RpcError("unavailable", "run needs an interactive Bash or Zsh on the host's own machine: use submit");
    }
    let turn!: Turn;
    let seqBefore = 0;
    await input.submit(text, owner, {
      async beforePaste() {
        const isAtPrompt = session.marks.latest?.kind === "prompt" && !session.channel?.foreground?.()?.isJob;
        if (atPrompt && !isAtPrompt)
          throw new RpcError("busy", "The shell is not at its prompt: a command is still running");
        turn = new Turn(driven);
        driven.turn = turn;
        seqBefore = driven.output.seq;
        [turn.hadInputPlace] = await Promise.all([screen("showsInputPlace"), screen("beginTurn", text)]);
      },
      beforeEnter() {
        turn.#hasEcho = driven.output.seq > seqBefore;
      },
    });
    return turn;
  }

  note(mark: ShellMark): void {
    const last = this.#spans.at(-1);
    if (mark.kind === "prompt") {
      if (last && this.mark?.kind === "command") last.end = mark.start;
    } else if (this.mark?.kind !== "command" && this.#spans.length < MAX_SPANS) {
      this.#spans.push({ start: mark.end, end: mark.end });
    }
    this.mark = mark;
    this.#reading = undefined;
  }

  text(): Promise<Sighting["turn"]> {
    return this.#driven.screen("readTurn", this.#hasEcho);
  }

  /** What the shell's commands printed, from between its marks. Waits that end together share one copy. */
  command(): Promise<Sighting["command"]> {
    const read = this.#reading ?? this.#readCommand();
    const forget = (): void => {
      if (this.#reading === read) this.#reading = undefined;
    };
    this.#reading = read;
    return read.finally(forget);
  }

  async #readCommand(): Promise<Sighting["command"]> {
    if (this.mark?.kind !== "prompt") return undefined;
    const { exitCode } = this.mark;
    // A line that does not parse starts no command, and its error is only on the screen.
    if (this.#spans.length === 0) return { output: (await this.text())?.text ?? "", exitCode };

    const bytes = new ByteQueue();
    const total = this.#spans.reduce((sum, { start, end }) => sum + end - start, 0);
    let skip = Math.max(0, total - RUN_OUTPUT_BYTES);
    for (const { start, end } of this.#spans) {
      let at = start + skip;
      skip = Math.max(0, at - end);
      while (at < end) {
        const excerpt = await this.#driven.output.read(at);
        bytes.push(excerpt.bytes.subarray(0, Math.max(0, end - excerpt.start)));
        at = excerpt.start + excerpt.bytes.length;
      }
    }
    const output = plainText(textOf(fromCharacterStart(bytes.peek()))).replace(/\n$/, "");
    return { output, exitCode, ...(bytes.length < total && { truncated: true }) };
  }
}
