import { RUN_OUTPUT_BYTES, type Sighting } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ByteQueue, fromCharacterStart, textOf } from "@pstdio/rpc/internal/bytes";
import type { Clock } from "../../clock.ts";
import { plainText } from "../../screen/transcript/plain-text.ts";
import type { Session } from "../../session/session.ts";
import type { ShellMark } from "../../session/shell-marks.ts";
import type { Pacer } from "../input/pacer.ts";
import type { Activity } from "../observe/activity.ts";
import type { Kernel } from "../observe/kernel.ts";
import type { Observer } from "../observe/observer.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { OutputLog } from "../output/output-log.ts";

/** Commands of one turn whose output is kept apart from the prompts between them. Later ones run together. */
const MAX_SPANS = 1024;

/** The parts of a driven session that turns work with. */
export interface TurnParts {
  session: Session;
  screen: LiveScreen;
  input: Pacer;
  output: OutputLog;
  activity: Activity;
  kernel: Kernel;
  observer: Observer;
  clock: Clock;
}

/** A session's turns, of which it follows only the latest. */
export class Turns {
  latest: Turn | undefined;
  readonly #parts: TurnParts;

  constructor(parts: TurnParts) {
    this.#parts = parts;
    parts.session.marks.handlers.add((mark) => this.latest?.note(mark));
  }

  /** Resolves the turn's number once the Enter is written. With `atPrompt`, only a shell at its prompt is sent anything. */
  async submit(text: string, atPrompt: boolean, owner: AbortSignal): Promise<number> {
    const { session, screen, input, output } = this.#parts;
    if (atPrompt && session.channel && session.channel.markSecret === undefined) {
      throw new RpcError("unavailable", "run needs an interactive Bash or Zsh on the host's own machine: use submit");
    }
    let turn!: Turn;
    let seqBefore = 0;
    await input.submit(text, owner, {
      beforePaste: async () => {
        const isAtPrompt = session.marks.latest?.kind === "prompt" && !session.channel?.foreground?.()?.isJob;
        if (atPrompt && !isAtPrompt)
          throw new RpcError("busy", "The shell is not at its prompt: a command is still running");
        turn = new Turn(this.#parts, (this.latest?.number ?? 0) + 1);
        this.latest = turn;
        seqBefore = output.seq;
        const [{ place, isInterface }] = await Promise.all([screen.glance(), screen.ask("beginTurn", text)]);
        turn.hadInputPlace = place !== undefined;
        turn.hadInterface = isInterface;
      },
      beforeEnter() {
        turn.hasEcho = output.seq > seqBefore;
      },
    });
    return turn.number;
  }
}

/** One `submit`: a paste, an Enter, and what the program then does. */
export class Turn {
  readonly number: number;
  /** Whether the screen showed a place for input before, so that one can be expected again. */
  hadInputPlace = false;
  hadInterface = false;
  hasEcho = false;
  /** The shell's latest mark since the turn began. */
  mark: ShellMark | undefined;
  readonly #parts: TurnParts;
  /** Where each command's output lies. */
  readonly #spans: { start: number; end: number }[] = [];
  #reading: Promise<Sighting["command"]> | undefined;

  constructor(parts: TurnParts, number: number) {
    this.#parts = parts;
    this.number = number;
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
    return this.#parts.screen.ask("readTurn", this.hasEcho);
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
        const excerpt = await this.#parts.output.read(at);
        bytes.push(excerpt.bytes.subarray(0, Math.max(0, end - excerpt.start)));
        at = excerpt.start + excerpt.bytes.length;
      }
    }
    const output = plainText(textOf(fromCharacterStart(bytes.peek()))).replace(/\n$/, "");
    return { output, exitCode, ...(bytes.length < total && { truncated: true }) };
  }
}
