import type { Screen } from "@pstdio/contract";
import { ignorable, oneAtATime } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { dropped, replay, STRIDE_BYTES } from "../history/replay.ts";
import type { Store } from "../history/store.ts";
import type { AskScreen } from "../screen/screens.ts";
import type { Checkpoint, Checkpoints } from "./checkpoints.ts";
import type { OutputLog } from "./output-log.ts";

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
    const { id, appId, output, checkpoints } = this.#parts;
    // Start before `to`, so that the store is always read, and a moment that it has dropped is refused.
    const start = checkpoints.before(appId, id, to - 1);
    if (start) await restore(screen, start);
    const from = start?.at ?? 0;
    let [at, gap] = [from, start?.gap];
    for await (const stop of replay(this.#parts, screen, { from, to, isLast: to === output.seq }, signal)) {
      at = stop.at;
      if (stop.gap) gap = stop.gap;
      else if (stop.drawnTo > from && isWorthKeeping(at, to)) {
        const snapshot = await screen("snapshot");
        if (!this.#isDisposed) checkpoints.add(appId, { ...snapshot, sessionId: id, at: stop.drawnTo, gap });
      }
    }
    if (at < to) throw dropped(to);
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
