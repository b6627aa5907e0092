import { type Exit, MAX_CHUNK_BYTES, type Output } from "@pstdio/contract";
import { ByteQueue, isBytes } from "@pstdio/plumbing/bytes";
import { messageOf } from "@pstdio/plumbing/errors";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { ensure, ensureBytes } from "../assertions.ts";
import type { Trial } from "../trial.ts";

type Ending = { kind: "end"; exit: Exit | undefined } | { kind: "fail"; error: Error };

/** The host's side of a channel's output. In every check, it also reports any breach of the rules of `Output`. */
export class Reader {
  readonly #trial: Trial;
  readonly #unread = new ByteQueue();
  /** What has come as stderr. Only a channel that asked for that pipe may deliver any. */
  readonly stderr = new ByteQueue();
  readonly #hasStderr: boolean;
  #acknowledge: (() => void) | undefined;
  #isPaused = false;
  /** After a close, a host drops whatever it is given, so the rules no longer apply. */
  isClosed = false;
  chunks = 0;
  ending: Ending | undefined;

  readonly output: Output = {
    write: (chunk, pipe) => {
      this.chunks++;
      const fault = this.isClosed ? undefined : this.#faultIn(chunk, pipe);
      if (fault) this.#trial.report(`the provider sent ${fault}`);
      if (fault || this.isClosed) return new Promise((resolve) => setTimeout(resolve));
      (pipe ? this.stderr : this.#unread).push(new Uint8Array(chunk));
      return new Promise((resolve) => {
        this.#acknowledge = resolve;
        if (!this.#isPaused) queueMicrotask(() => this.#release());
      });
    },
    end: (exit) => this.#finish({ kind: "end", exit }),
    fail: (error) => this.#finish({ kind: "fail", error }),
  };

  constructor(trial: Trial, hasStderr = false) {
    this.#hasStderr = hasStderr;
    this.#trial = trial;
  }

  /** Leaves the next chunk unacknowledged. */
  pause(): void {
    this.#isPaused = true;
  }

  resume(): void {
    this.#isPaused = false;
    this.#release();
  }

  /** Waits until the paused reader is holding a chunk. */
  stalled(): Promise<void> {
    return this.#waitFor("some output", () => this.#acknowledge !== undefined);
  }

  /** Takes the next bytes of the stream, and checks that they are `expected`. */
  async expect(what: string, expected: Uint8Array | string): Promise<void> {
    const bytes = inputBytes(expected);
    try {
      await this.#waitFor(`all ${bytes.length} bytes of ${what}`, () => this.#unread.length >= bytes.length);
    } catch (error) {
      if (this.#trial.fault) throw error;
      throw new Error(`${messageOf(error)}; ${this.#unread.length} came`);
    }
    ensureBytes(what, this.#unread.take(bytes.length), bytes);
  }

  /** Takes the next line of the stream. */
  async line(what: string): Promise<string> {
    const length = (): number => this.#unread.peek().indexOf(0x0a) + 1;
    await this.#waitFor(what, () => length() > 0);
    return new TextDecoder().decode(this.#unread.take(length())).trim();
  }

  /** Waits for the stream to end, with nothing left over. */
  async end(): Promise<Exit | undefined> {
    await this.#waitFor("the end", () => this.ending?.kind === "end");
    ensure(this.#unread.length === 0, `${this.#unread.length} bytes came that the device never sent`);
    return this.ending?.kind === "end" ? this.ending.exit : undefined;
  }

  #waitFor(what: string, isDone: () => boolean): Promise<void> {
    return this.#trial.until(what, () => {
      if (isDone()) return true;
      if (this.ending?.kind === "fail") {
        throw new Error(`the stream failed before ${what}: ${messageOf(this.ending.error)}`);
      }
      ensure(!this.ending, `the stream ended before ${what}`);
    });
  }

  #faultIn(chunk: unknown, pipe: unknown): string | undefined {
    if (pipe && !this.#hasStderr) return "a chunk as stderr, though the request did not ask for that pipe";
    if (!isBytes(chunk)) return "a chunk that is not a Uint8Array";
    if (chunk.length === 0 || chunk.length > MAX_CHUNK_BYTES) {
      return `a chunk of ${chunk.length} bytes, where 1 to ${MAX_CHUNK_BYTES} are allowed`;
    }
    if (this.ending) return `a chunk after calling ${this.ending.kind}`;
    return this.#acknowledge && "a second chunk before the first was acknowledged";
  }

  #release(): void {
    this.#acknowledge?.();
    this.#acknowledge = undefined;
  }

  #finish(ending: Ending): void {
    if (this.isClosed) return;
    if (this.ending) this.#trial.report(`the provider called ${ending.kind} after ${this.ending.kind}`);
    this.ending ??= ending;
  }
}
