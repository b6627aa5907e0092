import {
  type CommandMark,
  MAX_CHUNK_BYTES,
  OUTPUT_WINDOW_BYTES,
  type SavedCommands,
  STALL_TIMEOUT_MS,
} from "@pstdio/contract";
import { type StreamSender, toRpcError } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../clock.ts";
import type { Seam } from "../screen/scrollback.ts";
import type { Ending } from "../session/fan-out.ts";

/** What a queued piece of output counts for beside its bytes, so that many tiny ones are bounded too. */
const PIECE_BYTES = 64;
/** The rest before a watcher that fell behind is drawn again. In a flood, each picture takes time from the program. */
const WATCHER_REST_MS = 500;

const encoder = new TextEncoder();

export interface ViewPicture {
  snapshot: string;
  cols: number;
  rows: number;
  commands: SavedCommands;
  windowsBuild: number | undefined;
  keptRows: number | undefined;
  /** What the view passes to `terminal.scrollback`, if there are lines above the snapshot. */
  seam: (Seam & { at: number; cols: number; rows: number }) | undefined;
}

/** What a view shows. */
export interface Viewed {
  /** The screen after all the output and resizes so far. */
  picture(): Promise<ViewPicture>;
  /** What the view is told beside the picture. */
  status(): { isAlone: boolean; isLive: boolean; isReadOnly?: boolean };
}

/**
 * Streams the exact screen to a view, and then the output and resizes that follow it. A view that has stalled is left
 * behind, and is drawn afresh when it returns.
 */
export class ViewFeed {
  readonly #viewed: Viewed;
  readonly #stream: StreamSender;
  readonly #clock: Clock;
  #sent: Promise<unknown> = Promise.resolve();
  #isBehind = false;
  /** How much of what was offered has yet to be sent. */
  #backlog = 0;
  #ending: Ending | undefined;
  /**
   * The size at the end of the queue, if there is one. A further resize replaces it, so that a run of them is sent
   * once.
   */
  #waitingSize: { cols: number; rows: number } | undefined;

  constructor(viewed: Viewed, stream: StreamSender, clock: Clock) {
    this.#viewed = viewed;
    this.#stream = stream;
    this.#clock = clock;
  }

  /**
   * Sends the whole screen. The picture is requested at once, so that what is queued later follows on from it exactly.
   */
  draw(): void {
    this.#isBehind = false;
    const [picture, status] = [this.#viewed.picture(), this.#viewed.status()];
    picture.catch((error) => this.#stream.fail(toRpcError(error)));
    void this.#send(async () => {
      const { snapshot, cols, rows, commands, windowsBuild, keptRows, seam } = await picture;
      this.#stream.post({ kind: "reset", cols, rows, ...status, ...(windowsBuild && { windowsBuild }) });
      for (const piece of encodeInPieces(snapshot, this.#stream.signal)) await this.#stream.write(piece);
      if (commands.cwd !== undefined) this.#stream.post({ kind: "commands", ...commands });
      if (keptRows || seam) this.#stream.post({ kind: "top", ...(keptRows && { keptRows }), ...(seam && { seam }) });
    });
    if (this.#ending) this.end(this.#ending);
  }

  async data(bytes: Uint8Array): Promise<void> {
    if (this.#isBehind) return;
    const sent = this.#send(() => this.#stream.write(bytes));
    if ((await settlesWithin(this.#clock, STALL_TIMEOUT_MS, sent)) || this.#isBehind) return;
    this.#isBehind = true;
    void this.#sent.then(() => this.#stream.signal.aborted || this.draw());
  }

  /** Like `data`, but the program does not wait. The view is left behind as soon as a window of output is queued. */
  offer(bytes: Uint8Array): void {
    if (this.#isBehind) return;
    if (this.#backlog > OUTPUT_WINDOW_BYTES) {
      this.#isBehind = true;
      const rested = this.#sent.then(() => this.#clock.pause(WATCHER_REST_MS, this.#stream.signal));
      rested.then(
        () => this.draw(),
        () => {},
      );
      return;
    }
    this.#backlog += bytes.length + PIECE_BYTES;
    void this.#send(async () => {
      await this.#stream.write(bytes);
      this.#backlog -= bytes.length + PIECE_BYTES;
    });
  }

  marked(mark: CommandMark): void {
    if (!this.#isBehind) void this.#send(() => this.#stream.post({ kind: "mark", mark }));
  }

  resized(cols: number, rows: number): void {
    if (this.#isBehind) return;
    if (this.#waitingSize) return void Object.assign(this.#waitingSize, { cols, rows });
    const size = { cols, rows };
    void this.#send(() => {
      if (this.#waitingSize === size) this.#waitingSize = undefined;
      this.#stream.post({ kind: "size", ...size });
    });
    this.#waitingSize = size;
  }

  end(ending: Ending): void {
    this.#ending = ending;
    if (this.#isBehind) return;
    void this.#send(() => (ending.error ? this.#stream.fail(ending.error) : this.#stream.end(ending.exit)));
  }

  #send(step: () => unknown): Promise<unknown> {
    this.#waitingSize = undefined;
    // A failure has already failed the stream, which then drops what follows.
    this.#sent = this.#sent.then(step).catch(() => {});
    return this.#sent;
  }
}

/** Encodes one piece at a time, so that stalled views do not each hold a copy of a large picture. */
export function* encodeInPieces(text: string, signal: AbortSignal): Generator<Uint8Array> {
  for (let at = 0; at < text.length && !signal.aborted; ) {
    const piece = new Uint8Array(Math.min(MAX_CHUNK_BYTES, 3 * (text.length - at)));
    const { read, written } = encoder.encodeInto(text.slice(at, at + MAX_CHUNK_BYTES + 1), piece);
    at += read;
    yield piece.slice(0, written);
  }
}
