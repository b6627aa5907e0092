import { type CommandMark, OUTPUT_WINDOW_BYTES, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { type Deferred, deferred, Handlers, onAbort } from "@pstdio/plumbing/async";
import type { StreamSender } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../clock.ts";
import type { Ending } from "../session/fan-out.ts";
import { Follower } from "./follower.ts";
import type { OutputLog } from "./output-log.ts";
import { type Viewed, ViewFeed } from "./view-feed.ts";

/** The guest that opens a stream. Whether it only watches is read once, at that moment. */
interface Reader {
  readonly isWatcher: boolean;
}

/**
 * The followers and views of a driven session. A slow one slows the program. Those of a guest that only watches are
 * kept apart: they never slow it, and `isEmpty` and `hasView` leave them out.
 */
export class Readers {
  /** Fires when a follower or a view comes or goes. */
  readonly changes = new Handlers<[]>();
  readonly #output: OutputLog;
  readonly #picture: Viewed["picture"];
  readonly #clock: Clock;
  readonly #followers = new Set<Follower>();
  readonly #views = new Set<ViewFeed>();
  readonly #watchers = { followers: new Set<Follower>(), views: new Set<ViewFeed>() };
  #claimed: Deferred | undefined = deferred();
  #ending: Ending | undefined;

  constructor(output: OutputLog, picture: Viewed["picture"], clock: Clock) {
    this.#output = output;
    this.#picture = picture;
    this.#clock = clock;
  }

  get isEmpty(): boolean {
    return this.#followers.size === 0 && this.#views.size === 0;
  }

  get hasView(): boolean {
    return this.#views.size > 0;
  }

  follow(stream: StreamSender, { isWatcher }: Reader, since = this.#output.seq): void {
    const follower = new Follower(this.#output, stream, since, this.#clock);
    if (isWatcher) addUntil(this.#watchers.followers, follower, stream.signal);
    else this.#keep(this.#followers, follower, stream.signal);
  }

  view(stream: StreamSender, { isWatcher }: Reader): void {
    const status: Viewed["status"] = () => ({
      isAlone: !isWatcher && this.#views.size === 1,
      isLive: !this.#output.hasEnded,
      ...(isWatcher && { isReadOnly: true }),
    });
    const view = new ViewFeed({ picture: this.#picture, status }, stream, this.#clock);
    if (isWatcher) addUntil(this.#watchers.views, view, stream.signal);
    else this.#keep(this.#views, view, stream.signal);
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
    for (const follower of this.#watchers.followers) follower.wake();
    for (const view of this.#watchers.views) view.offer(bytes);
    if (this.#claimed && this.#output.seq > OUTPUT_WINDOW_BYTES) {
      waits.push(settlesWithin(this.#clock, STALL_TIMEOUT_MS, this.#claimed.promise).then(() => this.claim()));
    }
    return waits;
  }

  marked(mark: CommandMark): void {
    for (const view of this.#everyView) view.marked(mark);
  }

  resized(cols: number, rows: number): void {
    for (const view of this.#everyView) view.resized(cols, rows);
  }

  end(ending: Ending): void {
    this.#ending = ending;
    for (const follower of [...this.#followers, ...this.#watchers.followers]) follower.wake();
    for (const view of this.#everyView) view.end(ending);
  }

  get #everyView(): ViewFeed[] {
    return [...this.#views, ...this.#watchers.views];
  }

  #keep<Feed>(feeds: Set<Feed>, feed: Feed, until: AbortSignal): void {
    addUntil(feeds, feed, until);
    onAbort(until, () => this.changes.emit());
    this.claim();
    this.changes.emit();
  }
}

function addUntil<Feed>(feeds: Set<Feed>, feed: Feed, until: AbortSignal): void {
  feeds.add(feed);
  onAbort(until, () => feeds.delete(feed));
}
