import { WholeCharacters } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { AskScreen } from "../screen/screens.ts";
import { joinOutput, PAGE } from "./excerpts.ts";
import type { Store } from "./store.ts";

/** Past this much output, a session's last screen is stored with it, since drawing it again would take a while. */
export const QUICK_REDRAW_BYTES = 1024 * 1024;

/** Draws the screen that was stored with a long session, if that is the one at the offset `to`. */
export async function drawLastScreen(store: Store, id: string, screen: AskScreen, to: number): Promise<boolean> {
  const last = to > QUICK_REDRAW_BYTES ? await store.lastScreen(id) : undefined;
  if (last?.end !== to) return false;
  await screen("resize", last.cols, last.rows);
  await screen("write", inputBytes(last.snapshot));
  if (last.keptRows) await screen("noteClear", last.keptRows);
  return true;
}

/** Draws a session's stored output between two offsets on an emulator. It gives the offset that it got to. */
export async function redraw(store: Store, id: string, screen: AskScreen, from: number, to: number): Promise<number> {
  const characters = new WholeCharacters();
  let at = from;
  while (at < to) {
    const { start, entries } = await store.read(id, at, PAGE);
    if (start >= to || !entries.some((entry) => "bytes" in entry)) break;
    at = start;
    for (const entry of joinOutput(entries)) {
      if (!("bytes" in entry)) await screen("resize", entry.cols, entry.rows);
      else if (at === to) break;
      else {
        const bytes = entry.bytes.subarray(0, to - at);
        at += bytes.length;
        // Send a copy, because a view would take the whole page with it to the screens' thread.
        await screen("write", characters.push(bytes).slice());
      }
    }
  }
  return at;
}
