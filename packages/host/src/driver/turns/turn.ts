import type { WaitResult } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Profile } from "@pstdio/terminal-rules/profiles";
import type { TurnRequest } from "../../screen/turn-text/turn-watch.ts";
import { programOf } from "../../session/foreground.ts";
import { callsExit } from "../../shells/command-text.ts";
import type { Driver } from "../driver.ts";
import { plainReply } from "../profile.ts";
import type { DriverState } from "../state.ts";

export type TurnOptions = TurnRequest & {
  /** With `false`, a run gives up when its command asks for input. */
  interactive?: boolean;
  /** How many times Enter is pressed to give the input, if more than once. */
  enters?: number;
};

/** What an interactive Bash prints when it is told to exit. It is no part of the command's output. */
const BASH_FAREWELL = /\n?(?:exit|logout)$/;

/** How many results of runs are kept for callers who had not fetched them when another handle began a turn. */
const MAX_UNCOLLECTED_RUNS = 8;

/** A session's turns. It follows the latest, and the `run` whose command that one answers. */
export class Turns {
  latest: Turn | undefined;
  /** The latest run, for as long as every turn since has gone to its command. */
  #run: Turn | undefined;
  #uncollected: Turn[] = [];
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** A turn that is still followed, or an earlier run that has ended and whose result nobody has fetched. */
  find(number: number): Turn | undefined {
    return [this.latest, this.#run, ...this.#uncollected].find((turn) => turn?.number === number);
  }

  isFollowed(number: number): boolean {
    return this.latest?.number === number || this.#run?.number === number;
  }

  /** The latest run, unless its result has been fetched. */
  get unfetchedRun(): Turn | undefined {
    const run = this.#run ?? this.#uncollected.at(-1);
    return run?.isCollected ? undefined : run;
  }

  /** Call it just before the turn's first input is sent. */
  begin(options: TurnOptions): Turn {
    const { screen, state, dispatch } = this.#driver;
    const { input, kind, enters } = options;
    const run = this.#run;
    const hasEnded = state.turn?.exitCode !== undefined;
    const answered = kind === "submit" && !hasEnded && state.shell === "command" ? run : undefined;
    this.#uncollected = this.#uncollected.filter(({ isCollected }) => !isCollected).slice(1 - MAX_UNCOLLECTED_RUNS);
    if (run && hasEnded && !run.isCollected) {
      run.keepResult();
      this.#uncollected.push(run);
    }
    dispatch({ type: "turn", kind, input, enters });
    this.latest = new Turn(this.#driver, options, answered?.number);
    this.#run = kind === "run" ? this.latest : answered;
    const firstPrompt = this.#driver.state.turn?.prompt;
    void ignorable(screen.ask("beginTurn", { input, kind, firstPrompt, isAnswer: !!answered }));
    return this.latest;
  }
}

/** Reads the result of one `submit` or `run`. When that has ended is for the state machine to say. */
export class Turn {
  readonly number: number;
  readonly options: TurnOptions;
  hasEcho = false;
  isCollected = false;
  /** Whether the agent's pane is away from its end, so that the reply seems to stop early. */
  isScrolledBack = false;
  /** The latest second reading of the reply, and the Enter that it followed. */
  rereading: { after: DriverState["enter"]; done: Promise<unknown> } | undefined;
  #kept: { text: Promise<WaitResult["turn"]>; cwd: string | undefined } | undefined;
  readonly #driver: Driver;
  readonly #profile: Profile;
  /** The number of the run whose command got this turn's input. */
  readonly #answers: number | undefined;

  constructor(driver: Driver, options: TurnOptions, answers?: number) {
    this.#driver = driver;
    this.#profile = driver.state.program.profile;
    this.number = driver.state.turn?.number ?? 0;
    this.options = options;
    this.#answers = answers;
  }

  /** Reads the result of a run that has ended, while the screen still has it. */
  keepResult(): void {
    this.#kept ??= { text: ignorable(this.#read()), cwd: this.#driver.session.marks.cwd };
  }

  text(): Promise<WaitResult["turn"]> {
    return this.#kept?.text ?? this.#read();
  }

  /** A run's result, once the shell is back at its prompt or the command has ended the shell. */
  async command(): Promise<WaitResult["command"]> {
    const { cwd = "" } = this.#kept ?? this.#driver.session.marks;
    const { text: output = "", exitCode, truncated } = (await this.text()) ?? {};
    if (exitCode === undefined) return undefined;
    // Blank lines and comments leave the last command's status in place.
    if (this.options.input.split("\n").every((line) => /^\s*(?:#|$)/.test(line)))
      return { output: "", exitCode: 0, cwd };
    return { output, exitCode, cwd, ...(truncated && { truncated: true }) };
  }

  async #read(): Promise<WaitResult["turn"]> {
    const { screen, session, state } = this.#driver;
    const { exitCode: marked, entersLeft = 0 } = state.turn ?? {};
    const hasEndedShell = marked === undefined && state.shell === "command" && session.hasEnded && !session.wasKilled;
    const reading = await screen.ask("readTurn", this.hasEcho, entersLeft < 0, this.options.kind === "run");
    if (!reading) return undefined;
    const exitCode = hasEndedShell ? ((await session.ended).exit.code ?? undefined) : marked;
    const hasFarewell = hasEndedShell && programOf(session) === "bash" && callsExit(this.options.input);
    const text = plainReply(hasFarewell ? reading.text.replace(BASH_FAREWELL, "") : reading.text, this.#profile);
    const truncated = this.isScrolledBack || reading.truncated;
    return { ...reading, text, exitCode, truncated, answers: this.#answers };
  }
}
