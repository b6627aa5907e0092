import { type Exit, MAX_CHUNK_BYTES, type Provider, type Screen } from "@pstdio/contract";
import { Handlers, WholeCharacters } from "@pstdio/contract/internal";
import { RpcError } from "@pstdio/rpc";
import { ignorable, messageOf, nextTurn } from "@pstdio/rpc/internal";
import type { Clock } from "../clock.ts";
import { nextChange } from "../next-change.ts";
import type { AskScreen } from "../screen/screens.ts";
import { sharingAnswers } from "../screen/shared-answers.ts";
import type { Session } from "../session/session.ts";
import { Episodes } from "./episodes.ts";
import { OutputLog } from "./output-log.ts";
import { Pacer } from "./pacer.ts";
import { Readers } from "./readers.ts";
import { StateWatch } from "./state.ts";
import type { History, Store } from "./store.ts";
import type { Turn } from "./turn.ts";
import type { Viewed } from "./view-feed.ts";

/** Output on its way to the screen: enough to keep its thread fed, little enough that other screens get their turn. */
const UNDRAWN_BYTES = MAX_CHUNK_BYTES;

export interface DrivenParts {
  session: Session;
  appId: string;
  screen: AskScreen;
  clock: Clock;
  store: Store;
  /** Both are absent for a session that is read back from the store. */
  provider?: Provider;
  history?: History;
}

/** A session with a screen, a history, and the pacing of keys. */
export class DrivenSession {
  readonly session: Session;
  readonly appId: string;
  readonly provider: Provider | undefined;
  readonly screen: AskScreen;
  readonly input: Pacer;
  readonly output: OutputLog;
  readonly readers: Readers;
  readonly episodes = new Episodes();
  readonly state = new StateWatch(this);
  /** Resolves when the session has ended and all of its history is stored. */
  readonly stored: Promise<void>;
  turn: Turn | undefined;
  /** Rises whenever the screen may have changed. */
  version = 0;
  readonly #clock: Clock;
  readonly #history: History | undefined;
  readonly #changes = new Handlers<[]>();
  readonly #ends = new Handlers<[]>();
  #size: { cols: number; rows: number };
  #lastRead: Promise<Screen> | undefined;
  #isStored = false;
  #undrawn = 0;
  #drawn: Promise<unknown> = Promise.resolve();

  constructor({ session, appId, provider, screen, clock, store, history }: DrivenParts) {
    this.session = session;
    this.appId = appId;
    this.provider = provider;
    this.screen = sharingAnswers(screen);
    this.#clock = clock;
    this.#history = history;
    this.#size = session.request;
    this.input = new Pacer(session, this.screen);
    this.output = new OutputLog(session.id, store);
    this.readers = new Readers(this.output, () => this.#picture(), clock);

    session.marks.handlers.add((mark) => this.turn?.note(mark));
    const characters = new WholeCharacters();
    session.subscribe({
      data: (chunk) => this.#publish(characters.push(chunk)),
      resized: (cols, rows) => this.resized(cols, rows),
      end: (ending) => {
        void this.#publish(characters.flush());
        this.output.hasEnded = true;
        this.#changed();
        this.#ends.emit();
        void this.#drawn.then(() => this.episodes.end());
        this.readers.end(ending);
      },
    });
    this.stored = session.ended.then(async ({ exit }) => {
      await history?.close(exit, clock.now());
      this.#isStored = true;
    });
  }

  get hasEnded(): boolean {
    return this.output.hasEnded;
  }

  get isInUse(): boolean {
    return !this.#isStored || !this.readers.isEmpty;
  }

  async kill(): Promise<void> {
    if (this.#history) await this.session.kill();
    await this.stored;
  }

  /** Lets go of the screen. Streams that are still open end by themselves. */
  dispose(): void {
    void ignorable(this.screen("dispose"));
  }

  /** A caller that polls is answered from the last reading, after a turn in which output can arrive. */
  async readScreen(): Promise<Screen> {
    const last = this.#lastRead;
    if (last) await nextTurn();
    // It was true when asked for, and the screen itself may be gone by now.
    if (last && this.hasEnded) return last;
    this.#lastRead ??= this.screen("read");
    return this.#lastRead;
  }

  /** Waits for a version other than the one given, or for the end. */
  async changeFrom(version: number, signal: AbortSignal): Promise<void> {
    if (!this.hasEnded && version === this.version) await nextChange(this.#changes, signal);
  }

  async untilEnded(signal: AbortSignal): Promise<void> {
    if (!this.hasEnded) await nextChange(this.#ends, signal);
  }

  /** Waits for the end, and rejects if the device broke. */
  async exit(signal: AbortSignal): Promise<Exit> {
    this.readers.claim();
    await this.untilEnded(signal);
    const { exit, error } = await this.session.ended;
    if (error) throw error;
    return exit;
  }

  resized(cols: number, rows: number): void {
    this.#size = { cols, rows };
    void ignorable(this.screen("resize", cols, rows));
    this.#history?.resized(cols, rows, this.#clock.now());
    this.readers.resized(cols, rows);
    this.#changed();
  }

  async #picture(): ReturnType<Viewed["picture"]> {
    const { cols, rows } = this.#size;
    return { cols, rows, snapshot: await this.screen("snapshot") };
  }

  #changed(): void {
    this.version++;
    this.#lastRead = undefined;
    this.#changes.emit();
  }

  #publish(bytes: Uint8Array): Promise<unknown> | undefined {
    if (bytes.length === 0) return undefined;
    this.output.append(bytes);
    // The screen first, so that a question about it covers all that a follower has been sent.
    const waits = [this.#draw(bytes), this.#history?.append(bytes, this.#clock.now()), ...this.readers.data(bytes)];
    this.#changed();
    return Promise.all(waits);
  }

  #draw(bytes: Uint8Array): Promise<unknown> | undefined {
    const before = this.#drawn;
    this.#undrawn += bytes.length;
    this.#drawn = this.screen("write", bytes).then(
      ({ reply, episodes }) => {
        this.#undrawn -= bytes.length;
        if (reply) this.input.reply(reply);
        this.episodes.add(episodes);
      },
      (error) => this.session.fail(new RpcError("failed", `The screen failed: ${messageOf(error)}`)),
    );
    if (this.#undrawn <= UNDRAWN_BYTES) return undefined;
    return this.#undrawn > 2 * UNDRAWN_BYTES ? this.#drawn : before;
  }
}
