import { MAX_CHUNK_BYTES, type Screen } from "@pstdio/contract";
import { Handlers, ignorable, nextEvent, nextTurn } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import type { Emulator, Glance, Reaction, Snapshot } from "../../screen/emulator.ts";
import type { AskScreen } from "../../screen/screens.ts";

/**
 * How much output may wait to be drawn. It keeps the screens' thread busy, and still lets other screens have a turn.
 */
const UNDRAWN_BYTES = MAX_CHUNK_BYTES;
const CHANGES = new Set<keyof Emulator>(["write", "resize", "beginTurn", "noteInput", "noteMark", "dispose"]);

/** A session's screen as the driver sees it: output goes in, and questions are answered in order with it. */
export class LiveScreen {
  /** Rises whenever the screen may have changed. */
  version = 0;
  /** Resolves when the output so far is on the screen. */
  drawn: Promise<unknown> = Promise.resolve();
  /** Whether the program had asked for kitty's keys or `modifyOtherKeys`, in the output that has been drawn. */
  hasExtendedKeys = false;
  readonly changes = new Handlers<[]>();
  readonly reactions = new Handlers<[Reaction]>();
  readonly #emulator: AskScreen;
  readonly #onFailure: (error: RpcError) => void;
  readonly #answers = new Map<string, Promise<unknown>>();
  #lastRead: Promise<Screen> | undefined;
  #lastGlance: Promise<Glance> | undefined;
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
  async read({ scrollback, styles }: { scrollback?: boolean; styles?: boolean } = {}): Promise<Screen> {
    if (scrollback || styles) return this.ask("read", scrollback, styles);
    const last = this.#lastRead;
    if (last) await nextTurn();
    // The screen may have been disposed of meanwhile. The last reading was right when the caller asked.
    if (last && this.#phase !== "live") return last;
    this.#lastRead ??= this.ask("read");
    return this.#lastRead;
  }

  /** The observer keeps polling an idle program, so the answer is cached until something changes. */
  glance(): Promise<Glance> {
    this.#lastGlance ??= this.ask("glance");
    return this.#lastGlance;
  }

  /**
   * Tells the screen about input. Only the first key of a run is passed on, so that typing costs the screen nothing.
   */
  noteInput(kind: "enter" | "key"): void {
    if (kind === "key" && this.#lastInput === "key") return;
    this.#lastInput = kind;
    void ignorable(this.ask("noteInput", kind));
    this.#lastGlance = undefined;
  }

  /** The output that redraws the screen as it is after all the output and resizes so far. */
  snapshot(): Promise<Snapshot> {
    return this.ask("snapshot");
  }

  /** Waits for a version other than the one given, or for the end. */
  async changeFrom(version: number, signal: AbortSignal): Promise<void> {
    if (this.#phase === "live" && version === this.version) await nextEvent(this.changes, signal);
  }

  /** Returns a promise when the screen has fallen behind, and the program must wait for it. */
  write(bytes: Uint8Array): Promise<unknown> | undefined {
    const before = this.drawn;
    this.#undrawnBytes += bytes.length;
    this.drawn = this.ask("write", bytes).then(
      (reaction) => {
        this.#undrawnBytes -= bytes.length;
        this.hasExtendedKeys = reaction.hasExtendedKeys;
        this.reactions.emit(reaction);
      },
      (error) => this.#onFailure(new RpcError("failed", `The screen failed: ${messageOf(error)}`)),
    );
    this.#changed();
    if (this.#undrawnBytes <= UNDRAWN_BYTES) return undefined;
    return this.#undrawnBytes > 2 * UNDRAWN_BYTES ? this.drawn : before;
  }

  resize(cols: number, rows: number): void {
    void ignorable(this.ask("resize", cols, rows));
    this.#changed();
  }

  end(): void {
    this.#phase = "ended";
    this.#changed();
  }

  dispose(): void {
    // A wait can end just after its session was removed, and it still gives the last screen.
    this.#lastRead ??= ignorable(this.ask("read"));
    void ignorable(this.ask("dispose"));
    this.#phase = "disposed";
  }

  #changed(): void {
    this.version++;
    this.#lastRead = undefined;
    this.#lastGlance = undefined;
    this.changes.emit();
  }
}
