import type { Sighting } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Profile } from "@pstdio/terminal-rules/profiles";
import type { TurnRequest } from "../../screen/turn-text/turn-watch.ts";
import type { Driver } from "../driver.ts";
import { plainReply } from "../profile.ts";
import type { DriverState } from "../state.ts";

export type TurnOptions = TurnRequest & {
  /** With `false`, a run gives up when its command asks for input. */
  interactive?: boolean;
  /** How many times Enter is pressed to give the input, if more than once. */
  enters?: number;
};

/** How many results of runs are kept for callers who had not fetched them when another handle began a turn. */
const MAX_UNCOLLECTED_RUNS = 8;

/** A session's turns, of which it follows only the latest. */
export class Turns {
  latest: Turn | undefined;
  #uncollected: Turn[] = [];
  readonly #driver: Driver;

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  /** The latest turn, or an earlier run that has ended and whose result nobody has fetched. */
  find(number: number): Turn | undefined {
    return [this.latest, ...this.#uncollected].find((turn) => turn?.number === number);
  }

  /** Call it just before the turn's first input is sent. */
  begin(options: TurnOptions): Turn {
    const { screen, state, dispatch } = this.#driver;
    const before = this.latest;
    this.#uncollected = this.#uncollected.filter(({ isCollected }) => !isCollected).slice(1 - MAX_UNCOLLECTED_RUNS);
    if (before?.options.kind === "run" && state.turn?.exitCode !== undefined && !before.isCollected) {
      // Its text is read now, while the screen still has it.
      void ignorable(before.command());
      this.#uncollected.push(before);
    }
    const { input, kind, enters } = options;
    dispatch({ type: "turn", kind, input, enters });
    this.latest = new Turn(this.#driver, options);
    void ignorable(screen.ask("beginTurn", { input, kind, firstPrompt: this.#driver.state.turn?.prompt }));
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
  #command: Promise<Sighting["command"]> | undefined;
  readonly #driver: Driver;
  readonly #profile: Profile;

  constructor(driver: Driver, options: TurnOptions) {
    this.#driver = driver;
    this.#profile = driver.state.program.profile;
    this.number = driver.state.turn?.number ?? 0;
    this.options = options;
  }

  async text(): Promise<Sighting["turn"]> {
    const { exitCode, entersLeft = 0 } = this.#driver.state.turn ?? {};
    const reading = await this.#driver.screen.ask("readTurn", this.hasEcho, entersLeft < 0);
    const truncated = this.isScrolledBack || !!reading?.truncated;
    return reading && { ...reading, exitCode, truncated, text: plainReply(reading.text, this.#profile) };
  }

  /** A run's result, once the shell is back at its prompt. */
  command(): Promise<Sighting["command"]> {
    this.#command ??= this.#readCommand();
    return this.#command;
  }

  async #readCommand(): Promise<Sighting["command"]> {
    const exitCode = this.#driver.state.turn?.exitCode;
    const { cwd = "" } = this.#driver.session.marks;
    const reading = exitCode !== undefined && (await this.text());
    if (exitCode === undefined || !reading) return undefined;
    // Blank lines and comments leave the last command's status in place.
    if (this.options.input.split("\n").every((line) => /^\s*(?:#|$)/.test(line)))
      return { output: "", exitCode: 0, cwd };
    return { output: reading.text, exitCode, cwd, ...(reading.truncated && { truncated: true }) };
  }
}
