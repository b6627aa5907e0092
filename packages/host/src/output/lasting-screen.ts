import { ignorable } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Emulator, Reaction } from "../screen/emulator.ts";
import { type AskScreen, type Screens, ScreensLost } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";

/**
 * What happens after this many losses of the thread in a row. This screen's own output may be what crashes the thread,
 * so each attempt draws less of it.
 */
const LOSSES = { dropsNewOutput: 2, dropsHistory: 3, givesUp: 4 };
/**
 * How much a loss counts if another screen is the suspect. If that one crashes the thread again and again, a long history
 * may never be drawn between two crashes, and this session would wait for ever.
 */
const BYSTANDER_SHARE = 1 / 8;
const MAX_LEFT_OUT = 64;
const NO_REACTION: Reaction = { reply: "", episodes: [], hasReported: false };

/** Draws a session's output between two offsets on an emulator. */
export type Redraw = (screen: AskScreen, from: number, to: number) => Promise<void>;

interface Request {
  question: Parameters<AskScreen>;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/**
 * An emulator that survives the loss of its thread. A new one is drawn from the history, up to the last output that the
 * old one confirmed. It is then sent every request that went unanswered, in the same order.
 */
export class LastingScreen {
  readonly #screens: Screens;
  readonly #redraw: Redraw;
  readonly #unanswered = new Set<Request>();
  /** Absent while a new emulator is being drawn. */
  #emulator: AskScreen | undefined;
  /**
   * What the emulator has confirmed. `turn` is the request that began the latest turn, and the offset at which it did.
   */
  #confirmed: { bytes: number; size?: Size; turn?: { at: number; question: Request["question"] } };
  readonly #firstSize: Size;
  /** Stretches of the output that are never drawn again, in order. */
  #leftOut: { from: number; to: number }[] = [];
  #losses = 0;

  /** With `storedBytes`, it starts by drawing that much history. */
  constructor(screens: Screens, size: Size, redraw: Redraw, storedBytes?: number) {
    this.#screens = screens;
    this.#firstSize = size;
    this.#redraw = redraw;
    this.#confirmed = storedBytes === undefined ? { bytes: 0, size } : { bytes: storedBytes };
    if (storedBytes === undefined) this.#emulator = screens.open(size.cols, size.rows);
    else void this.#rebuild();
  }

  readonly ask = ((...question: Request["question"]) =>
    new Promise((resolve, reject) => {
      const request = { question, resolve, reject };
      this.#unanswered.add(request);
      if (this.#emulator) this.#send(this.#emulator, request);
    })) as AskScreen;

  #send(emulator: AskScreen, request: Request): void {
    put(emulator, request.question).then(
      (answer) => {
        if (emulator !== this.#emulator) return;
        this.#losses = 0;
        this.#confirm(request, answer);
      },
      (error) => {
        if (emulator !== this.#emulator) return;
        if (error instanceof ScreensLost && request.question[0] !== "dispose") return this.#recover(error);
        this.#unanswered.delete(request);
        request.reject(error);
      },
    );
  }

  #confirm(request: Request, answer: unknown): void {
    const confirmed = this.#confirmed;
    const [method, ...args] = request.question;
    if (method === "write") confirmed.bytes += (args[0] as Uint8Array).length;
    else if (method === "beginTurn") confirmed.turn = { at: confirmed.bytes, question: request.question };
    else if (method === "dispose") this.#emulator = () => Promise.reject(new RpcError("closed", "The screen is gone"));
    else if (method === "resize") {
      const [cols, rows] = args as Parameters<Emulator["resize"]>;
      confirmed.size = { cols, rows };
    }
    this.#unanswered.delete(request);
    request.resolve(answer);
  }

  #recover(cause: unknown): void {
    this.#emulator = undefined;
    if (!(cause instanceof ScreensLost)) return this.#failOnce(cause);
    this.#losses += cause.isSuspect ? 1 : BYSTANDER_SHARE;
    const losses = this.#losses;
    if (losses >= LOSSES.givesUp) return this.#failOnce(cause);
    const writes = [...this.#unanswered].filter(({ question }) => question[0] === "write");
    if (losses >= LOSSES.dropsNewOutput) {
      const from = this.#confirmed.bytes;
      for (const write of writes) this.#confirm(write, NO_REACTION);
      const to = this.#confirmed.bytes;
      const dropsAll = losses >= LOSSES.dropsHistory || this.#leftOut.length >= MAX_LEFT_OUT;
      this.#leftOut = dropsAll ? [{ from: 0, to }] : [...this.#leftOut, { from, to }];
    }
    void this.#rebuild();
  }

  /** Rejects what is waiting. The next question tries again, as if the thread had just been lost. */
  #failOnce(cause: unknown): void {
    for (const { reject } of this.#unanswered) reject(cause);
    this.#unanswered.clear();
    this.#losses = 0;
    this.#emulator = () => Promise.reject(new ScreensLost(messageOf(cause), true));
  }

  async #draw(emulator: AskScreen, start: number, end: number): Promise<void> {
    let at = start;
    for (const { from, to } of [...this.#leftOut, { from: end, to: end }]) {
      if (at < Math.min(from, end)) await this.#redraw(emulator, at, Math.min(from, end));
      at = Math.max(at, to);
    }
  }

  async #rebuild(): Promise<void> {
    const { bytes, size, turn } = this.#confirmed;
    const turnAt = turn?.at ?? 0;
    let emulator: AskScreen | undefined;
    try {
      const { cols, rows } = size ?? this.#firstSize;
      emulator = this.#screens.open(cols, rows);
      if (turn) {
        await this.#draw(emulator, 0, turnAt);
        await put(emulator, turn.question);
      }
      await this.#draw(emulator, turnAt, bytes);
      if (size) await emulator("resize", cols, rows);
    } catch (error) {
      if (emulator) void ignorable(emulator("dispose"));
      return this.#recover(error);
    }
    this.#emulator = emulator;
    for (const request of this.#unanswered) this.#send(emulator, request);
  }
}

const put = (emulator: AskScreen, question: Request["question"]): Promise<unknown> =>
  Reflect.apply(emulator, undefined, question);
