import { MAX_CHUNK_BYTES, type Screen } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { Handlers, ignorable, nextEvent, nextTurn } from "@pstdio/rpc/internal/async";
import { messageOf } from "@pstdio/rpc/internal/errors";
import type { Emulator, Glance, Reaction, Snapshot } from "../../screen/emulator.ts";
import type { AskScreen } from "../../screen/screens.ts";

/** Output on its way to the screen: enough to keep its thread fed, little enough that other screens get their turn. */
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

  /** All who ask the same question while it is open share one answer, so thousands of waits cost one copy of the screen. */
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

  /** A caller that polls is answered from the last reading, after a turn in which output can arrive. */
  async read({ scrollback, styles }: { scrollback?: boolean; styles?: boolean } = {}): Promise<Screen> {
    if (scrollback || styles) return this.ask("read", scrollback, styles);
    const last = this.#lastRead;
    if (last) await nextTurn();
    // It was true when asked for, and the screen itself may be gone by now.
    if (last && this.#phase !== "live") return last;
    this.#lastRead ??= this.ask("read");
    return this.#lastRead;
  }

  /** An idle program is looked at again and again, so the answer is kept until something changes. */
  glance(): Promise<Glance> {
    this.#lastGlance ??= this.ask("glance");
    return this.#lastGlance;
  }

  /** Of a run of keys, the screen hears only of the first, so that typing costs it nothing. */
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
