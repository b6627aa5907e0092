import { MAX_CHUNK_BYTES, type Screen } from "@pstdio/contract";
import { Handlers, ignorable, nextTurn } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Emulator, Reaction, Snapshot } from "../screen/emulator.ts";
import type { AskScreen } from "../screen/screens.ts";
import type { ScreenModes, ScreenSummary, Shown } from "../screen/summary.ts";

/**
 * How much output may wait to be drawn. It keeps the screens' thread busy, and still lets other screens have a turn.
 */
const UNDRAWN_BYTES = MAX_CHUNK_BYTES;
const CHANGES = new Set<keyof Emulator>([
  "write",
  "resize",
  "beginTurn",
  "rereadFrom",
  "noteInput",
  "readInput",
  "noteMark",
  "noteClear",
  "expectHints",
  "dispose",
]);

/** A session's screen as the driver sees it: output goes in, and questions are answered in order with it. */
export class LiveScreen {
  /** Resolves when the output so far is on the screen. */
  drawn: Promise<unknown> = Promise.resolve();
  /** The modes in the output that has been drawn so far, unless a resize has outdated them. */
  lastModes: ScreenModes | undefined;
  /** Fires with a summary, and the offset in the output that it is true of. */
  readonly summaries = new Handlers<[ScreenSummary, seq: number]>();
  readonly reactions = new Handlers<[Reaction]>();
  readonly #emulator: AskScreen;
  readonly #onFailure: (error: RpcError) => void;
  readonly #answers = new Map<string, Promise<unknown>>();
  #lastShown: Promise<Shown & { seq: number }> | undefined;
  #seq = 0;
  #resizes = 0;
  /** Only one summary is made at a time, since that of a large screen is costly. */
  #isSummarising = false;
  #lastInput: "enter" | "key" | undefined;
  #undrawnBytes = 0;
  #phase: "live" | "ended" | "disposed" = "live";

  constructor(emulator: AskScreen, onFailure: (error: RpcError) => void) {
    this.#emulator = emulator;
    this.#onFailure = onFailure;
  }

  /**
   * Callers that ask the same question at the same time share one answer, so a thousand waits copy the screen only
   * once.
   */
  readonly ask: AskScreen = (method, ...args) => {
    if (this.#phase === "disposed") return Promise.reject(new RpcError("closed", "The session has been removed"));
    if (CHANGES.has(method)) {
      this.#answers.clear();
      return this.#emulator(method, ...args);
    }
    const question = JSON.stringify([method, args]);
    const answer = this.#answers.get(question) ?? this.#emulator(method, ...args);
    const forget = (): unknown => this.#answers.get(question) === answer && this.#answers.delete(question);
    this.#answers.set(question, answer);
    answer.then(forget, forget);
    return answer as never;
  };

  /**
   * Reads the screen. An unchanged one is answered from the last reading, but only after a turn of the event loop, so
   * that a caller that polls cannot keep output from arriving.
   */
  async shown(): Promise<Shown & { seq: number }> {
    const last = this.#lastShown;
    if (last) await nextTurn();
    // The screen may have been disposed of meanwhile. The last reading was right when the caller asked.
    return last && this.#phase !== "live" ? last : this.#askShown();
  }

  async read({ scrollback, styles }: { scrollback?: boolean; styles?: boolean } = {}): Promise<Screen> {
    return scrollback || styles ? this.ask("read", scrollback, styles) : (await this.shown()).screen;
  }

  /** The modes after all the output so far. */
  async modes(): Promise<ScreenModes> {
    await this.drawn;
    return this.lastModes ?? this.ask("modes");
  }

  /** Has the screen send a summary, for when there is no new output for it to come with. */
  summarise(): void {
    if (!this.#isSummarising && this.#phase === "live") this.#pass(this.ask("summary"));
  }

  /**
   * Tells the screen about input. Only the first key of a run is passed on, so that typing costs the screen nothing.
   */
  noteInput(kind: "enter" | "key"): void {
    if (kind === "key" && this.#lastInput === "key") return;
    this.#lastInput = kind;
    void ignorable(this.ask("noteInput", kind));
  }

  /** The output that redraws the screen as it is after all the output and resizes so far. */
  snapshot(): Promise<Snapshot> {
    return this.ask("snapshot");
  }

  /** Returns a promise when the screen has fallen behind, and the program must wait for it. */
  write(bytes: Uint8Array, wantsSummary = false): Promise<unknown> | undefined {
    const [before, resizes] = [this.drawn, this.#resizes];
    const isSummarised = wantsSummary && !this.#isSummarising;
    this.#undrawnBytes += bytes.length;
    this.#seq += bytes.length;
    this.#lastShown = undefined;
    const reacted = this.ask("write", bytes, isSummarised);
    this.drawn = reacted.then((reaction) => {
      this.#undrawnBytes -= bytes.length;
      if (resizes === this.#resizes) this.lastModes = reaction.modes;
      this.reactions.emit(reaction);
    }, this.#fail);
    if (isSummarised) this.#pass(reacted.then(({ summary }) => summary));
    if (this.#undrawnBytes <= UNDRAWN_BYTES) return undefined;
    return this.#undrawnBytes > 2 * UNDRAWN_BYTES ? this.drawn : before;
  }

  resize(cols: number, rows: number): void {
    void ignorable(this.ask("resize", cols, rows));
    this.#resizes++;
    this.#lastShown = this.lastModes = undefined;
  }

  end(): void {
    this.#phase = "ended";
  }

  /** Resolves when the screen has drawn what it was given, or has given up on that, and its memory is free. */
  async dispose(): Promise<void> {
    // A wait can end just after its session was removed, and it still gives the last screen.
    void ignorable(this.#askShown());
    const freed = this.ask("dispose");
    this.#phase = "disposed";
    await freed.catch(() => {});
  }

  readonly #fail = (error: unknown): void =>
    this.#onFailure(new RpcError("failed", `The screen failed: ${messageOf(error)}`));

  #askShown(): Promise<Shown & { seq: number }> {
    const seq = this.#seq;
    this.#lastShown ??= this.ask("shown").then((shown) => ({ ...shown, seq }));
    return this.#lastShown;
  }

  #pass(answer: Promise<ScreenSummary | undefined>): void {
    const [seq, resizes] = [this.#seq, this.#resizes];
    this.#isSummarising = true;
    answer.then((summary) => {
      this.#isSummarising = false;
      if (!summary || resizes !== this.#resizes) return this.summarise();
      if (seq === this.#seq) this.#lastShown ??= Promise.resolve({ ...summary, seq });
      this.summaries.emit(summary, seq);
    }, this.#fail);
  }
}
