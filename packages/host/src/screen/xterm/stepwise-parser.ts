import type { IFunctionIdentifier, Terminal } from "@xterm/headless";
import type { Steps } from "../steps.ts";
import { coreOf } from "./internals.ts";

/** Any one byte may move a whole row or column. A step takes as many bytes as could move this many cells. */
const CELLS_PER_STEP = 2 ** 19;
const MAX_SLICE_LENGTH = 8192;
/** The parser stops each time that the sequences below could have visited this many cells. */
const CELLS_BETWEEN_STOPS = 2 ** 15;

/** The sequences that can touch every cell, or make a watcher read them all. */
const WHOLE_SCREEN: Record<"csi" | "esc", IFunctionIdentifier[]> = {
  csi: [
    ...Array.from("JLMST", (final) => ({ final })),
    ...Array.from("Jhl", (final) => ({ prefix: "?", final })),
    ...Array.from("@A", (final) => ({ intermediates: " ", final })),
    ...Array.from("}~", (final) => ({ intermediates: "'", final })),
  ],
  esc: [{ final: "c" }, { intermediates: "#", final: "8" }],
};

/**
 * xterm's parser stops when a handler returns a promise. It is resumed by a call, so this one is never awaited. The
 * types of the headless build leave such handlers out.
 */
const STOP = Promise.resolve(false) as unknown as boolean;

/** Draws output in steps that are each short, whatever the output is. Make it after every handler has been added. */
export class StepwiseParser {
  readonly #terminal: Terminal;
  /** The work that the parser has stopped for, if a handler left any. */
  #unfinished: Steps | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    const input = coreOf(terminal)._inputHandler;
    let cells = 0;
    const stopIfDue = (): boolean => {
      cells += terminal.cols * terminal.rows;
      if (cells < CELLS_BETWEEN_STOPS) return false;
      cells = 0;
      return STOP;
    };
    for (const id of WHOLE_SCREEN.csi) terminal.parser.registerCsiHandler(id, stopIfDue);
    for (const id of WHOLE_SCREEN.esc) terminal.parser.registerEscHandler(id, stopIfDue);
    // A status report has the screen searched for hints. xterm calls this again when it resumes.
    const strings = input._parser._oscParser;
    const end = strings.end.bind(strings);
    strings.end = (isWhole, resumedWith) => (resumedWith === undefined && stopIfDue()) || end(isWhole);
    input.repeatPrecedingCharacter = ({ params: [count] }) => {
      this.#unfinished = this.#repeat(count || 1);
      return STOP;
    };
  }

  /** The most output that `parse` should be given at once. */
  get sliceLength(): number {
    return Math.min(MAX_SLICE_LENGTH, Math.floor(CELLS_PER_STEP / (this.#terminal.cols + this.#terminal.rows)));
  }

  *parse(slice: string | Uint8Array): Steps {
    const input = coreOf(this.#terminal)._inputHandler;
    // Resuming with `false` passes the sequence on to its other handlers.
    for (let stop = input.parse(slice); stop; stop = input.parse(slice, false)) {
      yield;
      const unfinished = this.#unfinished;
      this.#unfinished = undefined;
      if (unfinished) yield* unfinished;
    }
  }

  /** REP, which xterm would print in one go. */
  *#repeat(count: number): Steps {
    const input = coreOf(this.#terminal)._inputHandler;
    const joinState = input._parser.precedingJoinState;
    const { lines, x, y, ybase } = input._activeBuffer;
    const width = (joinState >> 1) & 3;
    const character = Array.from(joinState ? lines.get(ybase + y).getString(x - width) : "", (part) =>
      part.codePointAt(0),
    ) as number[];
    const { length } = character;
    if (length === 0) return;
    const most = Math.min(count, Math.ceil(this.sliceLength / length));
    const run = new Uint32Array(most * length).map((_, at) => character[at % length] as number);
    for (let left = count; left > 0; left -= most) {
      input.print(run, 0, Math.min(left, most) * length);
      yield;
    }
  }
}
