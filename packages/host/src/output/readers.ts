import { type CommandMark, OUTPUT_WINDOW_BYTES, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { type Deferred, deferred, Handlers, onAbort } from "@pstdio/plumbing/async";
import type { StreamSender } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../clock.ts";
import type { Ending } from "../session/fan-out.ts";
import { Follower } from "./follower.ts";
import type { OutputLog } from "./output-log.ts";
import { type Viewed, ViewFeed } from "./view-feed.ts";

/** The followers and views of a driven session. A slow one slows the program. */
export class Readers {
  /** Fires when a follower or a view comes or goes. */
  readonly changes = new Handlers<[]>();
  readonly #output: OutputLog;
  readonly #viewed: Viewed;
  readonly #clock: Clock;
  readonly #followers = new Set<Follower>();
  readonly #views = new Set<ViewFeed>();
  #claimed: Deferred | undefined = deferred();
  #ending: Ending | undefined;

  constructor(output: OutputLog, picture: Viewed["picture"], clock: Clock) {
    this.#output = output;
    this.#viewed = { picture, status: () => ({ isAlone: this.#views.size === 1, isLive: !output.hasEnded }) };
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#followers.size === 0 && this.#views.size === 0;
  }

  get hasView(): boolean {
    return this.#views.size > 0;
  }

  follow(stream: StreamSender, since = this.#output.seq): void {
    const follower = new Follower(this.#output, stream, since, this.#clock);
    this.#keep(this.#followers, follower, stream.signal);
  }

  view(stream: StreamSender): void {
    const view = new ViewFeed(this.#viewed, stream, this.#clock);
    this.#keep(this.#views, view, stream.signal);
    view.draw();
    if (this.#ending) view.end(this.#ending);
  }

  /**
   * Stops holding the program back for its starter. Until the starter has had the chance to follow from the first byte,
   * the program may print only one window of output.
   */
  claim(): void {
    this.#claimed?.resolve();
    this.#claimed = undefined;
  }

  /** Passes on the newest output, and gives the promises that the program must wait for. */
  data(bytes: Uint8Array): unknown[] {
    const waits: unknown[] = [];
    for (const follower of this.#followers) waits.push(follower.keepUp(bytes.length));
    for (const view of this.#views) waits.push(view.data(bytes));
    if (this.#claimed && this.#output.seq > OUTPUT_WINDOW_BYTES) {
      waits.push(settlesWithin(this.#clock, STALL_TIMEOUT_MS, this.#claimed.promise).then(() => this.claim()));
    }
    return waits;
  }

  marked(mark: CommandMark): void {
    for (const view of this.#views) view.marked(mark);
  }

  resized(cols: number, rows: number): void {
    for (const view of this.#views) view.resized(cols, rows);
  }

  end(ending: Ending): void {
    this.#ending = ending;
    for (const follower of this.#followers) follower.wake();
    for (const view of this.#views) view.end(ending);
  }

  #keep<Reader>(readers: Set<Reader>, reader: Reader, until: AbortSignal): void {
    readers.add(reader);
    onAbort(until, () => {
      readers.delete(reader);
      this.changes.emit();
    });
    this.claim();
    this.changes.emit();
  }
}
