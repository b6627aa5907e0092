import { HISTORY_BYTES, MAX_READ_CHARS } from "@pstdio/contract";
import { oneAtATime, pause } from "@pstdio/plumbing/async";
import type { TerminalApi, TerminalHandle } from "@pstdio/sdk/terminal";
import { gapNotice } from "@pstdio/terminal-rules/screen";

/** The size of one part: as much text as a browser lays out without a noticeable pause. */
const PART_CHARS = 32_000;
/** How long a search runs before it lets the page handle input. */
const SLICE_MS = 8;

/** A session's whole stored transcript, cut into parts at line ends where that is possible. */
export class HistoryText {
  parts: string[] = [];
  readonly #terminal: TerminalApi;
  readonly #id: string;
  readonly #inOrder = oneAtATime();
  /** The text up to the offset `seq`, which is never read again. `rest` is too short to be a part yet. */
  #settled = { parts: [] as string[], rest: "", seq: 0 };
  #end = 0;

  constructor(terminal: TerminalApi, id: string) {
    this.#terminal = terminal;
    this.#id = id;
  }

  /** Reads the output that is new. `onProgress` gets the share read, from 0 to 1. */
  update(signal: AbortSignal, onProgress?: (share: number) => void): Promise<void> {
    return this.#inOrder(async () => {
      const handle = await this.#terminal.reattachSession(this.#id, { includeEnded: true });
      if (!handle) throw new Error("This session is no longer stored");
      return this.#readOn(handle, signal, onProgress).finally(() => handle.detach());
    });
  }

  async #readOn(handle: TerminalHandle, signal: AbortSignal, onProgress?: (share: number) => void): Promise<void> {
    const { seq: end } = await handle.read({ since: Number.MAX_SAFE_INTEGER, signal });
    if (end === this.#end) return;
    // A page that follows a flood starts again from what is still stored, and so holds no more than the store does.
    if (this.#settled.parts.length * PART_CHARS > 2 * HISTORY_BYTES) this.#settled = { parts: [], rest: "", seq: 0 };
    for (;;) {
      const { parts, rest, seq: since } = this.#settled;
      const maxChars = end - since > MAX_READ_CHARS / 2 ? MAX_READ_CHARS / 2 : PART_CHARS;
      const page = await handle.read({ since, maxChars, signal });
      const gap = page.gap ? `${since > 0 ? "\n" : ""}${gapNotice(page.gap)}\n` : "";
      const cut = cutIntoParts(rest + gap + page.text);
      this.parts = [...parts, ...cut.parts, ...(cut.rest ? [cut.rest] : [])];
      // The last page is read again next time, since the program may yet redraw its lines, as a progress bar does.
      const isLast = !page.truncated || page.seq <= since;
      if (!isLast) this.#settled = { parts: [...parts, ...cut.parts], rest: cut.rest, seq: page.seq };
      if (isLast || page.seq >= end) break;
      onProgress?.(page.seq / end);
    }
    this.#end = end;
  }

  /** The number of matches in each part. */
  async count(pattern: RegExp, signal: AbortSignal): Promise<number[]> {
    const counts: number[] = [];
    let due = performance.now() + SLICE_MS;
    for (const part of this.parts) {
      counts.push(part.match(pattern)?.length ?? 0);
      if (performance.now() < due) continue;
      await pause(0, signal);
      due = performance.now() + SLICE_MS;
    }
    return counts;
  }
}

function cutIntoParts(text: string): { parts: string[]; rest: string } {
  const parts: string[] = [];
  let at = 0;
  while (text.length - at > PART_CHARS) {
    const piece = text.slice(at, at + PART_CHARS);
    const length = piece.lastIndexOf("\n") + 1 || PART_CHARS;
    parts.push(piece.slice(0, length));
    at += length;
  }
  return { parts, rest: text.slice(at) };
}
