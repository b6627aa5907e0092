import type { DegenerateInfo } from "@pstdio/contract";
import { fromCharacterStart, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import type { TranscriptReader } from "../transcript/transcript.ts";
import { isGibberish } from "./gibberish.ts";
import { describeLoop, findPeriod, repeatedBytes } from "./repetition.ts";

/** The text is judged each time that it has grown by this much, so chunking cannot change where. */
const STEP_BYTES = 512;
const NEWLINE = 0x0a;
const CAPACITY_BYTES = 64 * 1024;
/** The most of the screen that is judged before it has scrolled off. */
const SCREEN_BYTES = 16 * 1024;
const KEPT_BYTES = 12 * 1024;
/** A step of mixed scripts adds one to a count, and an ordinary step takes one away. This count begins an episode. */
const GIBBERISH_STEPS = 6;
const SAMPLE_BYTES = 120;
/** This many healthy steps end an episode. It is more than it takes to find the same loop again after a slip in it. */
const RECOVERY_STEPS = 14;

/** Finds episodes of runaway output in the transcript, in linear time and fixed memory. */
export class RunawayDetector implements TranscriptReader {
  readonly #text = new Uint8Array(CAPACITY_BYTES + SCREEN_BYTES);
  #length = 0;
  #found: DegenerateInfo[] = [];
  #episode: DegenerateInfo | undefined;
  #healthySteps = 0;
  #gibberishSteps = 0;
  /** The repetition that was running at the last step, and whether it is a runaway one. */
  #period = 0;
  #isLoop = false;

  add(row: Uint8Array): void {
    for (let at = Number(this.#length === 0 && row[0] === NEWLINE); at < row.length; ) {
      const piece = row.subarray(at, at + STEP_BYTES - (this.#length % STEP_BYTES));
      this.#text.set(piece, this.#length);
      this.#length += piece.length;
      at += piece.length;
      if (this.#length % STEP_BYTES === 0) this.#judge(this.#text, this.#length);
      if (this.#length < CAPACITY_BYTES) continue;
      this.#text.copyWithin(0, CAPACITY_BYTES - KEPT_BYTES);
      this.#length = KEPT_BYTES;
    }
  }

  /** Looks for a loop that runs on into the rows on the screen. They may yet be drawn over, so they are not kept. */
  peek(screen: Iterable<{ row: Uint8Array }>): void {
    const before = { period: this.#period, isLoop: this.#isLoop };
    let length = this.#length;
    for (const { row } of screen) {
      const piece = row.subarray(Number(length === 0 && row[0] === NEWLINE));
      if (length + piece.length > this.#length + SCREEN_BYTES) break;
      this.#text.set(piece, length);
      length += piece.length;
    }
    for (let end = this.#length - (this.#length % STEP_BYTES) + STEP_BYTES; end <= length; end += STEP_BYTES) {
      if (this.#findLoop(this.#text, end)) this.#healthySteps = 0;
    }
    [this.#period, this.#isLoop] = [before.period, before.isLoop];
  }

  /** The last lines that have left the screen. */
  recentLines(): string[] {
    const recent = this.#text.subarray(Math.max(0, this.#length - KEPT_BYTES), this.#length);
    return textOf(fromCharacterStart(recent)).split("\n");
  }

  /** Takes an episode that was found some other way, so that it is still reported once. */
  report(episode: DegenerateInfo): void {
    this.#healthySteps = 0;
    this.#begin(episode);
  }

  noteRecovery(): void {
    this.#episode = undefined;
  }

  /** A program that wipes the screen and redraws the same text is not looping, so forget the text so far. */
  wiped(): false {
    this.#length = 0;
    if (!this.#episode) this.#gibberishSteps = 0;
    return false;
  }

  /** Gives the episodes found since the last call. */
  take(): DegenerateInfo[] {
    return this.#found.splice(0);
  }

  #judge(text: Uint8Array, end: number): void {
    const isRunaway = this.#findLoop(text, end) || this.#findGibberish(text, end);
    this.#healthySteps = isRunaway ? 0 : this.#healthySteps + 1;
    if (this.#healthySteps >= RECOVERY_STEPS) this.#episode = undefined;
  }

  #findLoop(text: Uint8Array, end: number): boolean {
    if (this.#period > 0 && repeatedBytes(text, end, this.#period, STEP_BYTES) === STEP_BYTES) return this.#isLoop;
    this.#period = findPeriod(text, end);
    const loop = this.#period > 0 ? describeLoop(text, end, this.#period) : undefined;
    if (loop) this.#begin(loop);
    this.#isLoop = loop !== undefined;
    return this.#isLoop;
  }

  #findGibberish(text: Uint8Array, end: number): boolean {
    const change = isGibberish(text, end - STEP_BYTES, end) ? 1 : -1;
    this.#gibberishSteps = Math.max(0, Math.min(GIBBERISH_STEPS, this.#gibberishSteps + change));
    if (this.#gibberishSteps < GIBBERISH_STEPS) return change > 0 && this.#episode?.kind === "gibberish";
    if (!this.#episode || this.#healthySteps > 0) {
      const sample = new WholeCharacters().push(fromCharacterStart(text.slice(end - SAMPLE_BYTES, end)));
      this.#begin({ kind: "gibberish", pattern: textOf(sample).trim(), count: 1 });
    }
    return true;
  }

  #begin(episode: DegenerateInfo): void {
    if (this.#episode && isSame(this.#episode, episode)) return;
    this.#episode = episode;
    this.#found.push(episode);
  }
}

/** Whether two episodes are one loop. The second may start at another point of the round, or span several rounds. */
function isSame(one: DegenerateInfo, other: DegenerateInfo): boolean {
  if (one.kind === "gibberish") return other.kind === "gibberish";
  const [short = "", long = ""] = [one, other]
    .map(({ pattern }) => pattern.replace(/[\s\u2500-\u259f]/g, ""))
    .sort((first, second) => first.length - second.length);
  return short !== "" && short.repeat(Math.ceil(long.length / short.length) + 1).includes(long);
}
