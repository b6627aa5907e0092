import type { Sighting } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { TurnRequest } from "../../screen/transcript/turn-watch.ts";
import type { Session } from "../../session/session.ts";
import type { ShellMark } from "../../session/shell-marks.ts";
import type { Pacer } from "../input/pacer.ts";
import type { Activity } from "../observe/activity.ts";
import type { Kernel } from "../observe/kernel.ts";
import type { Observer } from "../observe/observer.ts";
import type { LiveScreen } from "../output/live-screen.ts";
import type { OutputLog } from "../output/output-log.ts";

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

export type PartsWithTurns = TurnParts & { turns: Turns };

export type TurnOptions = Pick<TurnRequest, "input" | "kind"> & {
  /** With `false`, a run gives up when its command asks for input. */
  interactive?: boolean;
};

/** How many results of runs are kept for callers who had not fetched them when another handle began a turn. */
const MAX_UNCOLLECTED_RUNS = 8;

/** A session's turns, of which it follows only the latest. */
export class Turns {
  latest: Turn | undefined;
  #uncollected: Turn[] = [];
  readonly #parts: TurnParts;

  constructor(parts: TurnParts) {
    this.#parts = parts;
    parts.session.marks.handlers.add((mark) => this.latest?.note(mark));
  }

  /** The latest turn, or an earlier run that has ended and whose result nobody has fetched. */
  find(number: number): Turn | undefined {
    return [this.latest, ...this.#uncollected].find((turn) => turn?.number === number);
  }

  /** Call it just before the turn's first input is sent. */
  begin(options: TurnOptions): Turn {
    const { screen, session } = this.#parts;
    const { reader, latest } = session.marks;
    const shell = reader && { secret: reader.secret, number: reader.number, isAtPrompt: latest?.kind === "prompt" };
    const before = this.latest;
    this.#uncollected = this.#uncollected.filter(({ isCollected }) => !isCollected).slice(1 - MAX_UNCOLLECTED_RUNS);
    if (before?.isEndedRun && !before.isCollected) {
      // Its text is read now, while the screen still has it.
      void ignorable(before.command());
      this.#uncollected.push(before);
    }
    const turn = new Turn(this.#parts, (this.latest?.number ?? 0) + 1, options);
    this.latest = turn;
    const { input, kind } = options;
    void ignorable(screen.ask("beginTurn", { input, kind, shell }));
    return turn;
  }
}

/** One `submit` or `run`: its input, and what the program then does. */
export class Turn {
  readonly number: number;
  readonly options: TurnOptions;
  /** Whether the screen showed a place for input before, so that one can be expected again. */
  hadInputPlace = false;
  hadInterface = false;
  hasEcho = false;
  /** The shell's latest mark since the turn began. */
  mark: ShellMark | undefined;
  /** The status at the shell's first prompt since then. */
  ending: { exitCode: number } | undefined;
  isCollected = false;
  #command: Promise<Sighting["command"]> | undefined;
  readonly #parts: TurnParts;

  constructor(parts: TurnParts, number: number, options: TurnOptions) {
    this.#parts = parts;
    this.number = number;
    this.options = options;
  }

  get isEndedRun(): boolean {
    return this.options.kind === "run" && this.ending !== undefined;
  }

  note(mark: ShellMark): void {
    if (mark.kind === "prompt") this.ending ??= { exitCode: mark.exitCode };
    this.mark = mark;
  }

  text(): Promise<Sighting["turn"]> {
    return this.#parts.screen.ask("readTurn", this.hasEcho);
  }

  /** A run's result, once the shell is back at its prompt. */
  command(): Promise<Sighting["command"]> {
    this.#command ??= this.#readCommand();
    return this.#command;
  }

  async #readCommand(): Promise<Sighting["command"]> {
    const { ending } = this;
    const { cwd = "" } = this.#parts.session.marks;
    const reading = ending && (await this.text());
    if (!ending || !reading) return undefined;
    // Blank lines and comments leave the last command's status in place.
    const isBlank = this.options.input.split("\n").every((line) => /^\s*(?:#|$)/.test(line));
    const exitCode = isBlank ? 0 : ending.exitCode;
    return {
      output: isBlank ? "" : reading.text,
      exitCode,
      cwd,
      ...(reading.truncated && { truncated: true }),
    };
  }
}
