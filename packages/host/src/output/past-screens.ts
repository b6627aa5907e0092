import type { Screen } from "@pstdio/contract";
import { ignorable, oneAtATime } from "@pstdio/plumbing/async";
import { fromCharacterStart, WholeCharacters } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Store } from "../history/store.ts";
import { dropped, stretch } from "../history/stretch.ts";
import type { AskScreen } from "../screen/screens.ts";
import type { Checkpoint, Checkpoints } from "./checkpoints.ts";
import type { OutputLog } from "./output-log.ts";

/** The least distance between checkpoints. Drawing this much output costs about as much as restoring one. */
const STRIDE_BYTES = 64 * 1024;

interface Parts {
  id: string;
  appId: string;
  store: Store;
  output: OutputLog;
  checkpoints: Checkpoints;
  open(): AskScreen;
  /** Runs `work` as soon as the app has memory for one more screen. */
  withRoom<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result>;
}

interface Request {
  at: number;
  scrollback?: boolean | undefined;
  styles?: boolean | undefined;
}

/** Draws a session's screen as it was at any offset, from the stored history, on an emulator of its own. */
export class PastScreens {
  readonly #parts: Parts;
  readonly #inOrder = oneAtATime();
  #isDisposed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** One screen is drawn at a time, so that each can start from the checkpoints that the one before it left. */
  async read({ at, scrollback, styles }: Request, signal: AbortSignal): Promise<Screen> {
    const { output, open, withRoom } = this.#parts;
    if (at > output.seq) {
      throw new RpcError("invalid", `at must be at most ${output.seq}, the end of the output, got ${at}`, {
        field: "at",
      });
    }
    return this.#inOrder(() =>
      withRoom(signal, async () => {
        signal.throwIfAborted();
        const screen = open();
        try {
          const gap = await this.#draw(screen, at, signal);
          return { ...(await screen("read", scrollback, styles)), ...(gap && { gap }) };
        } finally {
          void ignorable(screen("dispose"));
        }
      }),
    );
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#parts.checkpoints.forget(this.#parts.appId, this.#parts.id);
  }

  /** Draws the output before `to`, and gives the last stretch of it that was missing. */
  async #draw(screen: AskScreen, to: number, signal: AbortSignal): Promise<Screen["gap"]> {
    const { id, appId, store, output, checkpoints } = this.#parts;
    // Start before `to`, so that the store is always read, and a moment that it has dropped is refused.
    const start = checkpoints.before(appId, id, to - 1);
    if (start) await restore(screen, start);
    let [at, gap] = [start?.at ?? 0, start?.gap];
    let characters = new WholeCharacters();
    let drawnTo = at;

    let isAfterGap = false;
    for await (const piece of stretch(store, id, at, to)) {
      if ("cols" in piece) {
        signal.throwIfAborted();
        await screen("resize", piece.cols, piece.rows);
        continue;
      }
      if (piece.start > at) {
        gap = { from: at, to: piece.start };
        [characters, isAfterGap] = [new WholeCharacters(), true];
      }
      let rest = isAfterGap ? fromCharacterStart(piece.bytes) : piece.bytes;
      at = piece.start + piece.bytes.length - rest.length;
      if (isAfterGap) [drawnTo, isAfterGap] = [at, false];
      while (rest.length > 0) {
        const part = rest.subarray(0, STRIDE_BYTES - (at % STRIDE_BYTES));
        signal.throwIfAborted();
        // Send a copy, because a view would take the whole page with it to the screens' thread.
        const bytes = characters.push(part).slice();
        drawnTo += bytes.length;
        await screen("write", bytes);
        rest = rest.subarray(part.length);
        at += part.length;
        if (drawnTo <= (start?.at ?? 0) || !isWorthKeeping(at, to)) continue;
        const snapshot = await screen("snapshot");
        if (!this.#isDisposed) checkpoints.add(appId, { ...snapshot, sessionId: id, at: drawnTo, gap });
      }
    }
    if (at < to) throw dropped(to);
    if (to === output.seq) await screen("write", characters.flush().slice());
    return gap;
  }
}

async function restore(screen: AskScreen, { cols, rows, snapshot }: Checkpoint): Promise<void> {
  await screen("resize", cols, rows);
  await screen("write", inputBytes(snapshot));
}

/**
 * Keeps checkpoints that lie twice as far apart with each one back from `to`. They are few however long the history is,
 * and a step in either direction seldom draws more than a stride or two.
 */
function isWorthKeeping(at: number, to: number): boolean {
  let spacing = STRIDE_BYTES;
  while (at % (2 * spacing) === 0) spacing *= 2;
  return at % spacing === 0 && at < to && to - at <= spacing;
}
