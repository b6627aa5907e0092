import {
  type Exit,
  MAX_CHUNK_BYTES,
  OUTPUT_WINDOW_BYTES,
  type Provider,
  RECENT_OUTPUT_BYTES,
  STALL_TIMEOUT_MS,
} from "@pstdio/contract";
import { fromCharacterStart, Handlers, textOf, WholeCharacters } from "@pstdio/contract/internal";
import { RpcError, type StreamSender } from "@pstdio/rpc";
import { type Deferred, deferred, ignorable, messageOf, onAbort, unlessAborted } from "@pstdio/rpc/internal";
import { type Clock, settlesWithin } from "../clock.ts";
import type { AskScreen } from "../screen/screens.ts";
import { sharingAnswers } from "../screen/shared-answers.ts";
import type { Session } from "../session/session.ts";
import { Episodes } from "./episodes.ts";
import { excerptOf, PAGE } from "./excerpts.ts";
import { type Followed, Follower } from "./follower.ts";
import { Pacer } from "./pacer.ts";
import { StateWatch } from "./state.ts";
import type { History, Store, StoredSession } from "./store.ts";
import { type Excerpt, Tail } from "./tail.ts";
import type { Turn } from "./turn.ts";
import { type Viewed, ViewFeed } from "./view-feed.ts";

/** Output on its way to the screen: enough to keep its thread fed, little enough that other screens get their turn. */
const UNDRAWN_BYTES = MAX_CHUNK_BYTES;

/** Output kept at hand, for `getOutput` and for followers that keep up. */
const TAIL_BYTES = RECENT_OUTPUT_BYTES + MAX_CHUNK_BYTES;

/** The history that redraws an ended session: a full scrollback, even in colour. */
const REPLAY_BYTES = 1024 * 1024;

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
export class DrivenSession implements Followed {
  readonly session: Session;
  readonly appId: string;
  readonly provider: Provider | undefined;
  readonly screen: AskScreen;
  readonly input: Pacer;
  readonly episodes = new Episodes();
  readonly state = new StateWatch(this);
  /** Resolves when the session has ended and all of its history is stored. */
  readonly stored: Promise<void>;
  turn: Turn | undefined;
  seq = 0;
  /** Rises whenever the screen may have changed. */
  version = 0;
  hasEnded = false;
  readonly #clock: Clock;
  readonly #store: Store;
  readonly #history: History | undefined;
  readonly #views = new Set<ViewFeed>();
  #tail = new Tail();
  #size: { cols: number; rows: number };
  #isStored = false;
  readonly #followers = new Set<Follower>();
  readonly #changes = new Handlers<[]>();
  #claimed: Deferred | undefined = deferred();
  #undrawn = 0;
  #drawn: Promise<unknown> = Promise.resolve();

  constructor({ session, appId, provider, screen, clock, store, history }: DrivenParts) {
    this.session = session;
    this.appId = appId;
    this.provider = provider;
    this.screen = sharingAnswers(screen);
    this.#clock = clock;
    this.#store = store;
    this.#history = history;
    this.#size = session.request;
    this.input = new Pacer(session, this.screen);

    session.marks.handlers.add((mark) => this.turn?.note(mark));
    const characters = new WholeCharacters();
    session.subscribe({
      data: (chunk) => this.#publish(characters.push(chunk)),
      resized: (cols, rows) => this.#resize(cols, rows),
      end: (ending) => {
        void this.#publish(characters.flush());
        this.hasEnded = true;
        this.#changed();
        void this.#drawn.then(() => this.episodes.end());
        for (const follower of this.#followers) follower.wake();
        for (const view of this.#views) view.end(ending);
      },
    });
    this.stored = session.ended.then(async ({ exit }) => {
      await history?.close(exit, clock.now());
      this.#isStored = true;
    });
  }

  get isInUse(): boolean {
    return !this.#isStored || this.#followers.size > 0 || this.#views.size > 0;
  }

  async kill(): Promise<void> {
    if (this.#history) await this.session.kill();
    await this.stored;
  }

  /** Draws the end of a stored history, and ends as that session did. */
  async replay({ id, end, exit }: StoredSession): Promise<void> {
    for (let at = Math.max(0, end - REPLAY_BYTES); at < end; at = this.seq) {
      const page = await this.#store.read(id, at, PAGE);
      const { start, bytes } = excerptOf(page);
      if (bytes.length === 0) break;
      if (start !== this.seq) this.#tail = new Tail(start);
      this.#tail.append(bytes, TAIL_BYTES);
      this.seq = start + bytes.length;
      const characters = new WholeCharacters();
      for (const entry of page.entries) {
        if ("bytes" in entry) await this.screen("write", characters.push(entry.bytes).slice());
        else this.#resize(entry.cols, entry.rows);
      }
    }
    if (exit) this.session.close(exit);
    else this.session.fail(new RpcError("failed", "The host or keeper that ran this session died before it ended"));
    await this.stored;
  }

  /** Lets go of the screen. Streams that are still open end by themselves. */
  dispose(): void {
    void ignorable(this.screen("dispose"));
  }

  view(stream: StreamSender): void {
    const picture = async (): ReturnType<Viewed["picture"]> => {
      const { cols, rows } = this.#size;
      return { cols, rows, snapshot: await this.screen("snapshot") };
    };
    const status = (): ReturnType<Viewed["status"]> => ({ isAlone: this.#views.size === 1, isLive: !this.hasEnded });
    const view = new ViewFeed({ picture, status }, stream, this.#clock);
    this.#views.add(view);
    onAbort(stream.signal, () => this.#views.delete(view));
    this.#claim();
    view.draw();
    if (this.hasEnded) void this.session.ended.then((ending) => view.end(ending));
  }

  follow(stream: StreamSender, since = this.seq): void {
    const follower = new Follower(this, stream, since, this.#clock);
    this.#followers.add(follower);
    this.#claim();
    onAbort(stream.signal, () => this.#followers.delete(follower));
  }

  read(since: number): Excerpt | Promise<Excerpt> {
    if (since >= this.#tail.start) return this.#tail.read(since);
    // Even a store that has dropped or lost this much leaves the tail to go on from.
    return this.#store.read(this.session.id, since, { ...PAGE, maxBytes: OUTPUT_WINDOW_BYTES }).then((page) => {
      const excerpt = excerptOf(page);
      return excerpt.bytes.length > 0 && excerpt.start < this.#tail.start ? excerpt : this.#tail.read(since);
    });
  }

  recentOutput(since = 0): string {
    const { start, bytes } = this.#tail.read(Math.max(since, this.seq - RECENT_OUTPUT_BYTES));
    return textOf(start > 0 ? fromCharacterStart(bytes) : bytes);
  }

  /** Waits for the end, or for a version other than the one given. A wait that is given up leaves nothing behind. */
  async changeFrom(version: number | undefined, signal: AbortSignal): Promise<void> {
    if (this.hasEnded || (version !== undefined && version !== this.version)) return;
    const changed = deferred();
    const stopListening = this.#changes.add(() => (version !== undefined || this.hasEnded) && changed.resolve());
    await unlessAborted(changed.promise, signal).finally(stopListening);
  }

  /** Waits for the end, and rejects if the device broke. */
  async exit(signal: AbortSignal): Promise<Exit> {
    this.#claim();
    await this.changeFrom(undefined, signal);
    const { exit, error } = await this.session.ended;
    if (error) throw error;
    return exit;
  }

  /** Its starter has come back for it, so whoever wanted the first byte is now following. */
  #claim(): void {
    this.#claimed?.resolve();
    this.#claimed = undefined;
  }

  #resize(cols: number, rows: number): void {
    this.#size = { cols, rows };
    void ignorable(this.screen("resize", cols, rows));
    this.#history?.resized(cols, rows, this.#clock.now());
    for (const view of this.#views) view.resized(cols, rows);
    this.#changed();
  }

  #changed(): void {
    this.version++;
    this.#changes.emit();
  }

  #publish(bytes: Uint8Array): Promise<unknown> | undefined {
    if (bytes.length === 0) return undefined;
    this.seq += bytes.length;
    this.#tail.append(bytes, TAIL_BYTES);
    // The screen first, so that a question about it covers all that a follower has been sent.
    const waits = [this.#draw(bytes), this.#history?.append(bytes, this.#clock.now())];
    for (const follower of this.#followers) waits.push(follower.keepUp(bytes.length));
    for (const view of this.#views) waits.push(view.data(bytes));
    if (this.#claimed && this.seq > OUTPUT_WINDOW_BYTES) {
      waits.push(settlesWithin(this.#clock, STALL_TIMEOUT_MS, this.#claimed.promise).then(() => this.#claim()));
    }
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
