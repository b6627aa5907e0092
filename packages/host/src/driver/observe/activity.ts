import { Handlers } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import type { Session } from "../../session/session.ts";
import type { LiveScreen } from "../output/live-screen.ts";

const [CR, LF] = [0x0d, 0x0a];
/** Output counts as news only after this much quiet, so that a spinner's frames do not. */
const LULL_MS = 250;

/** When things last happened in a session, by the clock's `elapsed`. */
export class Activity {
  /** Fires on news: input, a shell's mark, a status report, output after a lull, and the end. */
  readonly news = new Handlers<[]>();
  readonly startedAt: number;
  newsAt: number;
  outputAt = -Infinity;
  inputAt = -Infinity;
  enterAt: number | undefined;
  /** Rises with each input, so that the observer can tell when input has arrived during a look. */
  inputs = 0;
  hasEnterSinceMark = false;
  hasOutputSinceEnter = false;
  readonly #clock: Clock;
  readonly #screen: LiveScreen;

  constructor(session: Session, screen: LiveScreen, clock: Clock) {
    this.#clock = clock;
    this.#screen = screen;
    this.startedAt = this.newsAt = clock.elapsed();
    session.subscribe({ data: () => void this.#noteOutput(), end: () => this.#noteNews() });
    session.marks.handlers.add(() => {
      this.hasEnterSinceMark = false;
      this.#noteNews();
    });
    screen.reactions.add(({ hasReported }) => hasReported && this.#noteNews());
  }

  /** How long there has been neither input nor output. */
  get quietMs(): number {
    return this.since(Math.max(this.startedAt, this.outputAt, this.inputAt));
  }

  since(time: number): number {
    return this.#clock.elapsed() - time;
  }

  /** Resolves at the next news, or after `ms` without any. */
  async untilNews(ms: number): Promise<void> {
    const waiting = new AbortController();
    const stopListening = this.news.add(() => waiting.abort(null));
    await this.#clock.pause(ms, waiting.signal).catch(() => {});
    stopListening();
  }

  /** `isEnter` is needed because, in kitty's protocol, the bytes of an Enter hold no line ending. */
  noteInput(bytes: Uint8Array, isEnter: boolean): void {
    this.inputs++;
    this.inputAt = this.#clock.elapsed();
    if (isEnter || bytes.includes(CR) || bytes.includes(LF)) this.noteEnter();
    else this.#screen.noteInput("key");
    this.#noteNews();
  }

  /** A line is being entered: by the key, or by a shell's hook. */
  noteEnter(): void {
    this.enterAt = this.#clock.elapsed();
    this.hasEnterSinceMark = true;
    this.hasOutputSinceEnter = false;
    this.#screen.noteInput("enter");
  }

  #noteOutput(): void {
    const wasLull = this.since(this.outputAt) >= LULL_MS;
    this.outputAt = this.#clock.elapsed();
    this.hasOutputSinceEnter = true;
    if (wasLull) this.#noteNews();
  }

  #noteNews(): void {
    this.newsAt = this.#clock.elapsed();
    this.news.emit();
  }
}
