import { ignorable } from "@pstdio/plumbing/async";
import type { LiveScreen } from "../output/live-screen.ts";
import type { Session } from "../session/session.ts";
import { MS } from "./durations.ts";
import { PacedQueue } from "./input/queue.ts";
import { hintsOf } from "./profile.ts";
import { Sampler, type SamplerParts } from "./sampler.ts";
import type { DriverState } from "./state.ts";
import { never, type Until, untilOf } from "./until.ts";

export type DriverParts = Omit<SamplerParts, "hasQueuedInput"> & { lineEnd: string };

/** Connects a session and its screen to the state machine, and holds what turns work with. */
export class Driver {
  readonly session: Session;
  readonly screen: LiveScreen;
  readonly input: PacedQueue;
  readonly until: Until;
  readonly dispatch: Sampler["dispatch"];
  readonly #sampler: Sampler;

  constructor(parts: DriverParts) {
    const { session, screen, setup } = parts;
    const sampler = new Sampler({ ...parts, hasQueuedInput: () => this.input.hasInput });
    this.session = session;
    this.screen = screen;
    this.#sampler = sampler;
    this.until = untilOf(sampler);
    this.dispatch = (happening) => sampler.dispatch(happening);
    this.input = new PacedQueue({ ...parts, sampler, until: this.until });
    const expectHints = (): void =>
      void ignorable(screen.ask("expectHints", hintsOf(setup, this.state.program.profile)));
    expectHints();

    session.marks.handlers.add((mark) => this.dispatch({ type: "mark", mark }));
    session.marks.words.add((word) => this.dispatch({ type: "word", word }));
    screen.summaries.add((summary, seq) => this.dispatch({ type: "screen", seq, summary }));
    let nextFrame: Promise<unknown> | undefined;
    screen.reactions.add(({ reply, hasReported, isSuspicious }) => {
      if (reply) {
        this.input.reply(reply, "query");
        this.dispatch({ type: "reply" });
      }
      if (hasReported) this.dispatch({ type: "report" });
      // A suspected loop is checked again even if the program draws nothing more.
      if (!isSuspicious || nextFrame) return;
      nextFrame = this.until(never, { need: "event", withinMs: 2 * MS.frame }).then(() => {
        nextFrame = undefined;
        if (!session.hasEnded) void screen.write(new Uint8Array());
      });
    });

    // The screen follows a reply by the Enter before it, and by the hints of the program that writes it.
    let { enter, program } = this.state;
    sampler.listen({
      need: "event",
      hear: ({ type }) => {
        const { state } = this;
        if (state.enter !== enter) screen.noteInput("enter");
        else if (type === "input") screen.noteInput("key");
        if (state.program.profile !== program.profile) expectHints();
        ({ enter, program } = state);
      },
    });
  }

  get state(): DriverState {
    return this.#sampler.state;
  }

  /** Passes output to the state machine and the screen. It gives a promise if the program must wait for the screen. */
  output(bytes: Uint8Array): Promise<unknown> | undefined {
    this.dispatch({ type: "output", seq: this.state.output.seq + bytes.length, bytes });
    return this.screen.write(bytes, this.#sampler.wantsSummary);
  }

  resize(cols: number, rows: number): void {
    this.screen.resize(cols, rows);
    this.dispatch({ type: "resize", cols, rows });
  }

  end(): void {
    this.screen.end();
    this.dispatch({ type: "exit" });
  }
}
