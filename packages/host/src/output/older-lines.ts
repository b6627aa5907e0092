import { type ParamsOf, SCROLLBACK_LINES, STALL_TIMEOUT_MS } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { RpcError, type StreamSender } from "@pstdio/rpc";
import { type Clock, settlesWithin } from "../clock.ts";
import { replay } from "../history/replay.ts";
import type { Store } from "../history/store.ts";
import type { ScreenTraits } from "../screen/emulator.ts";
import type { AskScreen } from "../screen/screens.ts";
import type { PaintedLines } from "../screen/scrollback.ts";
import { encodeInPieces } from "./view-feed.ts";

/** The first guess at the output that one line takes. Each further attempt starts four times as far back. */
const LINE_BYTES = 64;
/** No attempt draws more than this, however long the history is. */
const MAX_DRAWN_BYTES = 16 * 1024 * 1024;
/** The most cells in the scrollback of the screen that draws older lines. With the largest screen, it fits the share. */
const MAX_CELLS = 6_000_000;

const NO_LINES: PaintedLines = { text: "", isWhole: false, wantsMore: false, continues: true };

type Request = Omit<ParamsOf<"terminal.scrollback">, "id" | "stream">;

interface Parts {
  id: string;
  store: Store;
  clock: Clock;
  open(scrollback: ScreenTraits["scrollback"]): AskScreen;
  /** The offset at which a person last cleared the scrollback. */
  clearedAt(): number | undefined;
  /** No less than the greatest width that the session has had. */
  widest(): number;
  /** Runs `work` as soon as the app has memory for one more screen, with this many more cells than usual. */
  withRoom<Result>(signal: AbortSignal, work: () => Promise<Result>, cells: number): Promise<Result>;
}

/** Draws the lines that a live screen no longer holds, from the end of the stored history. It keeps nothing. */
export class OlderLines {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Streams the lines above the seam of the snapshot that was taken at `request.at`. */
  async send(request: Request, stream: StreamSender): Promise<void> {
    const { text, isWhole, continues } = await this.#read(request, stream.signal);
    stream.post({ kind: "older", isWhole, continues });
    for (const piece of encodeInPieces(text, stream.signal)) {
      if (!(await settlesWithin(this.#parts.clock, STALL_TIMEOUT_MS, stream.write(piece))))
        throw new RpcError("timeout", "The view stopped reading its older lines");
    }
    stream.end(null);
  }

  #read(request: Request, signal: AbortSignal): Promise<PaintedLines> {
    const { open, clearedAt, widest, withRoom } = this.#parts;
    const { at, lines: wanted, cols, rows, height, digest } = request;
    const lines = wanted + SCROLLBACK_LINES + 1;
    const cells = Math.min(MAX_CELLS, lines * widest());
    const search = async (): Promise<PaintedLines> => {
      signal.throwIfAborted();
      if ((clearedAt() ?? 0) > at) return { ...NO_LINES, isWhole: true };
      for (let distance = lines * LINE_BYTES; ; distance *= 4) {
        const from = Math.max(0, at - Math.min(distance, MAX_DRAWN_BYTES));
        const screen = open({ lines, cells });
        try {
          const hasGap = await this.#draw(screen, from, at, signal);
          await screen("resize", cols, rows);
          const painted = await screen("paintAbove", { height, digest }, wanted);
          const isLastAttempt = from === 0 || hasGap || distance >= MAX_DRAWN_BYTES;
          if (isLastAttempt || (painted && !painted.wantsMore)) return painted ?? NO_LINES;
        } finally {
          void ignorable(screen("dispose"));
        }
      }
    };
    return withRoom(signal, search, cells);
  }

  /** Draws the output between two offsets, and tells whether any of it was missing. */
  async #draw(screen: AskScreen, from: number, to: number, signal: AbortSignal): Promise<boolean> {
    const clearedAt = this.#parts.clearedAt();
    let [at, hasGap] = [from, false];
    if (from > 0) await screen("beginMidway");
    for await (const stop of replay(this.#parts, screen, { from, to, stopAt: clearedAt }, signal)) {
      at = stop.at;
      hasGap ||= stop.gap !== undefined;
      if (stop.gap) await screen("beginMidway");
      else if (at === clearedAt) await screen("noteClear");
    }
    return hasGap || at < to;
  }
}
