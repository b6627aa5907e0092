import { ignorable } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Emulator, Reaction } from "../screen/emulator.ts";
import { type AskScreen, ScreensLost } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import type { Session } from "../session/session.ts";
import type { PlacedMark, ShellMarks } from "../session/shell-marks.ts";

/**
 * What happens after this many losses of the thread in a row. This screen's own output may be what crashes the thread,
 * so each attempt draws less of it.
 */
const LOSSES = { dropsNewOutput: 2, dropsHistory: 3, givesUp: 4 };
/**
 * A crash that is blamed on another screen uses an eighth of a retry. If that screen crashes the thread again and again,
 * a long history may never be drawn between two crashes, and this session would wait for ever.
 */
const BYSTANDER_SHARE = 1 / 8;
const MAX_LEFT_OUT = 64;
const NO_REACTION: Reaction = { reply: "", episodes: [], hasReported: false };

/** Draws a session's output between two offsets on an emulator. */
export type Redraw = (screen: AskScreen, from: number, to: number) => Promise<void>;

type Question = Parameters<AskScreen>;

interface Request {
  question: Question;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

/**
 * An emulator that survives the loss of its thread. A new one is drawn from the history, up to the last output that the
 * old one confirmed. It is then sent every request that went unanswered, in the same order.
 */
export class LastingScreen {
  readonly #open: (size: Size) => AskScreen;
  readonly #session: Session;
  readonly #redraw: Redraw;
  readonly #unanswered = new Set<Request>();
  /** Absent while a new emulator is being drawn. */
  #emulator: AskScreen | undefined;
  /** What the emulator has confirmed: the length of the output, and the requests whose effect lasts. */
  #confirmed: { bytes: number; size?: Size; hints?: Question; turns?: { at: number; question: Question }[] };
  /** Stretches of the output that are never drawn again, in order. */
  #leftOut: { from: number; to: number }[] = [];
  #losses = 0;

  /** With `storedBytes`, it starts by drawing that much history. */
  constructor(open: (size: Size) => AskScreen, session: Session, redraw: Redraw, storedBytes?: number) {
    this.#open = open;
    this.#session = session;
    this.#redraw = redraw;
    this.#confirmed = storedBytes === undefined ? { bytes: 0, size: session.request } : { bytes: storedBytes };
    if (storedBytes === undefined) this.#emulator = open(session.request);
    else void this.#rebuild();
  }

  readonly ask = ((...question: Question) =>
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
    else if (method === "beginTurn") {
      const [{ isAnswer }] = args as Parameters<Emulator["beginTurn"]>;
      const run = confirmed.turns?.slice(0, isAnswer ? 1 : 0) ?? [];
      confirmed.turns = [...run, { at: confirmed.bytes, question: request.question }];
    } else if (method === "expectHints") confirmed.hints = request.question;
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
    const { bytes, size, hints, turns = [] } = this.#confirmed;
    let emulator: AskScreen | undefined;
    try {
      emulator = this.#open(size ?? this.#session.request);
      const marked = withMarks(emulator, this.#session.marks.forReplay());
      if (hints) await put(emulator, hints);
      let drawn = 0;
      for (const { at, question } of turns) {
        await this.#draw(marked, drawn, at);
        await put(emulator, question);
        drawn = at;
      }
      await this.#draw(marked, drawn, bytes);
      if (size) await emulator("resize", size.cols, size.rows);
    } catch (error) {
      if (emulator) void ignorable(emulator("dispose"));
      return this.#recover(error);
    }
    this.#emulator = emulator;
    for (const request of this.#unanswered) this.#send(emulator, request);
  }
}

/** Tells an emulator of the shell's marks in the history that it is given, so that none has to be kept for it. */
function withMarks(emulator: AskScreen, marks: ShellMarks): AskScreen {
  // Send a copy of each piece, because a view would take the whole chunk with it to the screens' thread.
  const pass = (piece: Uint8Array | PlacedMark): Promise<unknown> =>
    "mark" in piece ? emulator("noteMark", piece.mark) : emulator("write", piece.slice());
  return ((...question: Question) => {
    if (question[0] !== "write") return put(emulator, question);
    const chunk = question[1] as Uint8Array;
    marks.data(chunk);
    return Promise.all(Array.from(marks.split(chunk), pass));
  }) as AskScreen;
}

const put = (emulator: AskScreen, question: Question): Promise<unknown> => Reflect.apply(emulator, undefined, question);
