import { MAX_READ_CHARS } from "@pstdio/contract";
import type { TerminalApi } from "@pstdio/sdk/terminal";
import { gapNotice } from "@pstdio/terminal-rules/screen";

/** The size of one part: as much text as a browser lays out without a noticeable pause. */
const PART_CHARS = 32_000;
/** How long a search runs before it lets the page handle input. */
const SLICE_MS = 8;

/** A session's whole stored transcript, cut into parts at line ends where that is possible. */
export class HistoryText {
  readonly parts: string[] = [];

  /** Reads the output that exists now. `onProgress` gets the share that has been read, from 0 to 1. */
  async load(
    terminal: TerminalApi,
    id: string,
    signal: AbortSignal,
    onProgress: (share: number) => void,
  ): Promise<void> {
    const handle = await terminal.reattachSession(id, { includeEnded: true });
    if (!handle) throw new Error("This session is no longer stored");
    const { seq: end } = await handle.read({ since: Number.MAX_SAFE_INTEGER, signal });
    let rest = "";
    for (let since = 0; since < end; ) {
      const page = await handle.read({ since, maxChars: MAX_READ_CHARS / 2, signal });
      if (page.gap) rest += `${since > 0 ? "\n" : ""}${gapNotice(page.gap)}\n`;
      rest = this.#takeParts(rest + page.text);
      if (page.seq <= since) break;
      since = page.seq;
      onProgress(Math.min(1, since / end));
    }
    if (rest) this.parts.push(rest);
  }

  /** The number of matches in each part. */
  async count(pattern: RegExp, signal: AbortSignal): Promise<number[]> {
    const counts: number[] = [];
    let due = performance.now() + SLICE_MS;
    for (const part of this.parts) {
      counts.push(part.match(pattern)?.length ?? 0);
      if (performance.now() < due) continue;
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      due = performance.now() + SLICE_MS;
    }
    return counts;
  }

  #takeParts(text: string): string {
    let at = 0;
    while (text.length - at > PART_CHARS) {
      const piece = text.slice(at, at + PART_CHARS);
      const length = piece.lastIndexOf("\n") + 1 || PART_CHARS;
      this.parts.push(piece.slice(0, length));
      at += length;
    }
    return text.slice(at);
  }
}

export const patternFor = (text: string): RegExp => new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "gi");
