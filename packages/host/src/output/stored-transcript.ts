import { READ_CHARS, type ResultOf } from "@pstdio/contract";
import { ignorable, oneAtATime } from "@pstdio/plumbing/async";
import { fromCharacterStart, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { PAGE } from "../history/excerpts.ts";
import type { Store } from "../history/store.ts";
import type { AskScreen, Screens } from "../screen/screens.ts";
import type { Size } from "../session/fan-out.ts";
import type { OutputLog } from "./output-log.ts";

/**
 * How much output before `since` is drawn first, to restore the cursor, the modes and any sequence that `since` cuts.
 */
const CONTEXT_BYTES = 32 * 1024;
/** How much output is sent at a time to the screens' thread, which other sessions share. */
const STEP_BYTES = 8 * 1024;

interface Parts {
  id: string;
  store: Store;
  screens: Screens;
  output: OutputLog;
  size(): Size;
}

type Piece = Size | { start: number; bytes: Uint8Array };
type Read = ResultOf<"terminal.read">;

/** Reads any part of a session's output as text, by drawing it on an emulator of its own. */
export class StoredTranscript {
  readonly #parts: Parts;
  readonly #switches = new ScreenSwitches();
  readonly #inOrder = oneAtATime();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** One read runs at a time, so that a burst of calls does not hold an emulator each. */
  read(
    { since = 0, maxChars = READ_CHARS }: { since?: number; maxChars?: number },
    signal: AbortSignal,
  ): Promise<Read> {
    return this.#inOrder(async () => {
      const end = this.#parts.output.seq;
      if (since >= end) return { text: "", seq: end };
      // A page is sized by its bytes, but cursor moves can make its text longer than that. If so, try a smaller page.
      for (let budget = maxChars; ; ) {
        signal.throwIfAborted();
        const { cols, rows } = this.#parts.size();
        const screen = this.#parts.screens.open(cols, rows);
        const page = await this.#readWith(screen, { since, end, budget }, signal).finally(
          () => void ignorable(screen("dispose")),
        );
        if (page.text.length <= maxChars || budget === 1) return page;
        budget = Math.max(1, Math.floor((Math.min(budget, page.seq - since) * maxChars) / page.text.length));
      }
    });
  }

  async #readWith(
    screen: AskScreen,
    { since, end, budget }: Record<"since" | "end" | "budget", number>,
    signal: AbortSignal,
  ): Promise<Read> {
    let [seq, hasBegun] = [since, false];
    let gap: Read["gap"];
    const from = Math.max(0, since - CONTEXT_BYTES);
    for await (const entry of this.#entries(this.#switches.scannedTo, from)) {
      signal.throwIfAborted();
      if ("bytes" in entry) this.#switches.scan(entry.start, entry.bytes);
    }
    if (this.#switches.isAlternateAt(from)) await screen("write", inputBytes("\x1b[?1049h"));
    for await (const piece of this.#pieces(from, end)) {
      signal.throwIfAborted();
      if ("cols" in piece) {
        await screen("resize", piece.cols, piece.rows);
        continue;
      }
      if (piece.start > seq) {
        // A page ends at a gap, so that a gap always lies just before a page's text.
        if (hasBegun) break;
        gap = { from: since, to: piece.start };
        seq = piece.start;
      }
      const bytes = fromCharacterStart(piece.bytes.subarray(Math.max(0, since - piece.start)));
      const contextBytes = piece.bytes.length - bytes.length;
      if (contextBytes > 0) await screen("write", piece.bytes.slice(0, contextBytes));
      seq = Math.max(seq, piece.start + contextBytes);
      if (bytes.length === 0) continue;
      if (!hasBegun) await screen("beginReading", budget);
      hasBegun = true;
      const taken = await screen("readOn", bytes.slice());
      seq += taken;
      if (taken < bytes.length) break;
    }
    const text = await screen("textRead");
    return { text, seq, ...(seq < end && { truncated: true }), ...(gap && { gap }) };
  }

  /** Sizes and output in order. Each piece of output is whole characters, and ends with a line if it can. */
  async *#pieces(from: number, end: number): AsyncGenerator<Piece> {
    let characters = new WholeCharacters();
    /** The offsets of the next byte to come in, and of the next to go out. */
    let [next, start] = [from, from];
    for await (const entry of this.#entries(from, end)) {
      if ("cols" in entry) {
        yield entry;
        continue;
      }
      if (entry.start !== next) [characters, start] = [new WholeCharacters(), entry.start];
      next = entry.start + entry.bytes.length;
      for (let rest = entry.bytes; rest.length > 0; ) {
        const length = (rest.length > STEP_BYTES && rest.subarray(0, STEP_BYTES).lastIndexOf(0x0a) + 1) || STEP_BYTES;
        const bytes = characters.push(rest.subarray(0, length));
        rest = rest.subarray(length);
        yield { start, bytes };
        start += bytes.length;
      }
    }
    yield { start, bytes: characters.flush() };
  }

  /** Gives output and sizes from the store, and then from memory, which also has what the store could not keep. */
  async *#entries(from: number, end: number): AsyncGenerator<Piece> {
    const { id, store, output } = this.#parts;
    let at = from;
    while (at < end) {
      const page = await store.read(id, at, { ...PAGE, maxBytes: Math.min(PAGE.maxBytes, end - at) });
      if (page.start >= end || !page.entries.some((entry) => "bytes" in entry)) break;
      at = page.start;
      for (const entry of page.entries) {
        if (!("bytes" in entry)) yield entry;
        else if (at < end) {
          const bytes = entry.bytes.subarray(0, end - at);
          yield { start: at, bytes };
          at += bytes.length;
        }
      }
    }
    if (at >= end) return;
    const bytes = output.recent(at, end);
    yield { start: end - bytes.length, bytes };
  }
}

const SWITCH = /\x1b(?:\[\?(?:\d+;){0,4}(?:1049|1047|47)(?:;\d+){0,4}([hl])|c)/g;
/** How much of each piece of output is kept, in case a sequence is split between two pieces. */
const OVERLAP_CHARS = 64;
/** Beyond this many switches the oldest are forgotten, and output before them counts as on the normal screen. */
const MAX_SWITCHES = 4096;

/** Records where output switches to the alternate screen and back, which a read that starts in the middle must know. */
class ScreenSwitches {
  scannedTo = 0;
  readonly #switches: { at: number; isAlternate: boolean }[] = [];
  #tail = "";

  /** Takes the output in order. */
  scan(start: number, bytes: Uint8Array): void {
    // Replace every byte outside ASCII, so that an index into the text is also an offset in bytes.
    const text = this.#tail + textOf(bytes.map((byte) => (byte < 0x80 ? byte : 0)));
    for (const { 0: sequence, 1: final, index } of text.matchAll(SWITCH)) {
      const at = start - this.#tail.length + index + sequence.length;
      if (at > start) this.#switches.push({ at, isAlternate: final === "h" });
    }
    this.#switches.splice(0, this.#switches.length - MAX_SWITCHES);
    this.#tail = text.slice(-OVERLAP_CHARS);
    this.scannedTo = start + bytes.length;
  }

  isAlternateAt(offset: number): boolean {
    return this.#switches.findLast(({ at }) => at <= offset)?.isAlternate ?? false;
  }
}
