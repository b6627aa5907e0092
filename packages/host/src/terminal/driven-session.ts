import {
  type Exit,
  MAX_CHUNK_BYTES,
  MEMORY_HISTORY_BYTES,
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
import type { Session } from "../session/session.ts";
import { Episodes } from "./episodes.ts";
import { type Followed, Follower } from "./follower.ts";
import { type Excerpt, Tail } from "./history.ts";
import { Pacer } from "./pacer.ts";
import { StateWatch } from "./state.ts";
import type { Turn } from "./turn.ts";

/** Output on its way to the screen: enough to keep its thread fed, little enough that other screens get their turn. */
const UNDRAWN_BYTES = MAX_CHUNK_BYTES;

export interface DrivenParts {
  session: Session;
  appId: string;
  provider: Provider;
  screen: AskScreen;
  clock: Clock;
}

/** A session with a screen, a history, and the pacing of keys. */
export class DrivenSession implements Followed {
  readonly session: Session;
  readonly appId: string;
  readonly provider: Provider;
  readonly screen: AskScreen;
  readonly input: Pacer;
  readonly episodes = new Episodes();
  readonly state = new StateWatch(this);
  turn: Turn | undefined;
  seq = 0;
  /** Rises whenever the screen may have changed. */
  version = 0;
  hasEnded = false;
  readonly #clock: Clock;
  readonly #tail = new Tail(MEMORY_HISTORY_BYTES);
  readonly #followers = new Set<Follower>();
  readonly #changes = new Handlers<[]>();
  #claimed: Deferred | undefined = deferred();
  #undrawn = 0;
  #drawn: Promise<unknown> = Promise.resolve();

  constructor({ session, appId, provider, screen, clock }: DrivenParts) {
    this.session = session;
    this.appId = appId;
    this.provider = provider;
    this.screen = screen;
    this.#clock = clock;
    this.input = new Pacer(session, screen);

    session.marks.handlers.add((mark) => this.turn?.note(mark));
    const characters = new WholeCharacters();
    session.subscribe({
      data: (chunk) => this.#publish(characters.push(chunk)),
      resized: (cols, rows) => {
        void ignorable(screen("resize", cols, rows));
        this.#changed();
      },
      end: () => {
        void this.#publish(characters.flush());
        this.hasEnded = true;
        this.#changed();
        void this.#drawn.then(() => this.episodes.end());
        for (const follower of this.#followers) follower.wake();
      },
    });
  }

  follow(stream: StreamSender, since = this.seq): void {
    const follower = new Follower(this, stream, since, this.#clock);
    this.#followers.add(follower);
    this.#claim();
    onAbort(stream.signal, () => this.#followers.delete(follower));
  }

  read(since: number): Excerpt {
    return this.#tail.read(since);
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

  #changed(): void {
    this.version++;
    this.#changes.emit();
  }

  #publish(bytes: Uint8Array): Promise<unknown> | undefined {
    if (bytes.length === 0) return undefined;
    this.seq += bytes.length;
    this.#tail.append(bytes);
    // The screen first, so that a question about it covers all that a follower has been sent.
    const waits = [this.#draw(bytes), ...[...this.#followers].map((follower) => follower.keepUp(bytes.length))];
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
