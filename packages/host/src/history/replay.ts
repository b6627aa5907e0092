import { fromCharacterStart, WholeCharacters } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import type { AskScreen } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import { joinOutput, PAGE } from "./excerpts.ts";
import type { Store } from "./store.ts";

/** A replay stops at each multiple of this offset. Drawing so much costs about as much as restoring a snapshot. */
export const STRIDE_BYTES = 64 * 1024;

interface Span {
  from: number;
  to: number;
  /** One more offset to stop at. */
  stopAt?: number | undefined;
  /** Whether no output follows `to`, so that a character which is unfinished there is drawn too. */
  isLast?: boolean;
}

interface Stop {
  at: number;
  /** It is less than `at` in the middle of a character. */
  drawnTo: number;
  /** Present if the replay has passed over missing output, and is about to draw what follows it. */
  gap?: { from: number; to: number };
}

/** Draws a session's stored output and resizes on an emulator. It stops after each write, and at each gap. */
export async function* replay(
  { store, id }: { store: Store; id: string },
  screen: AskScreen,
  { from, to, stopAt = 0, isLast }: Span,
  signal: AbortSignal,
): AsyncGenerator<Stop> {
  let [at, drawnTo] = [from, from];
  let characters = new WholeCharacters();
  for await (const piece of stretch(store, id, from, to)) {
    signal.throwIfAborted();
    if ("cols" in piece) {
      await screen("resize", piece.cols, piece.rows);
      continue;
    }
    let rest = piece.bytes;
    if (piece.start > at) {
      const gap = { from: at, to: piece.start };
      characters = new WholeCharacters();
      rest = fromCharacterStart(rest);
      at = drawnTo = piece.start + piece.bytes.length - rest.length;
      yield { at, drawnTo, gap };
    }
    while (rest.length > 0) {
      signal.throwIfAborted();
      const part = rest.subarray(0, Math.min(STRIDE_BYTES - (at % STRIDE_BYTES), at < stopAt ? stopAt - at : Infinity));
      // Send a copy, because a view would take the whole page with it to the screens' thread.
      const bytes = characters.push(part).slice();
      rest = rest.subarray(part.length);
      at += part.length;
      drawnTo += bytes.length;
      await screen("write", bytes);
      yield { at, drawnTo };
    }
  }
  if (isLast) await screen("write", characters.flush().slice());
}

export function dropped(at: number): RpcError {
  const message = `The screen at ${at} cannot be drawn, because the output of that moment is no longer stored`;
  return new RpcError("unavailable", message, undefined, "output-dropped");
}

/** The stored sizes and output from one offset to another. A resize at `to` came after that output, and is left out. */
async function* stretch(
  store: Store,
  id: string,
  from: number,
  to: number,
): AsyncGenerator<Size | { start: number; bytes: Uint8Array }> {
  let at = from;
  // A page begins with only the last size at its offset. Starting a byte early gives every resize there.
  let overlap = Math.min(1, at);
  do {
    const [since, before] = [at - overlap, at];
    const page = await store.read(id, since, { ...PAGE, maxBytes: Math.min(PAGE.maxBytes, to - since || 1) });
    if (to === 0 && page.start > 0) throw dropped(to);
    let start = page.start;
    for (const entry of joinOutput(page.entries)) {
      if ("cols" in entry) {
        if (start < to || to === 0) yield entry;
        continue;
      }
      const skipped = Math.max(0, at - start);
      const bytes = entry.bytes.subarray(skipped, Math.max(0, to - start));
      if (bytes.length > 0) {
        yield { start: start + skipped, bytes };
        at = start + skipped + bytes.length;
      }
      start += entry.bytes.length;
    }
    // A page can end after its first byte, at a gap or among very many resizes.
    if (at === before && overlap === 0) return;
    overlap = at === before ? 0 : 1;
  } while (at < to);
}
