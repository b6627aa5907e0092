import type { DegenerateInfo } from "@pstdio/contract";
import { fromCharacterStart, textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { MAX_HEADER_ROWS } from "../replies/scrolling-pane.ts";
import type { TranscriptReader } from "../transcript/transcript.ts";
import { isGibberish } from "./gibberish.ts";
import { exactLoop, isSameLoop, type WrappedLoop, wrappedLoop } from "./loops.ts";
import { findPeriod, repeatedLength } from "./repetition.ts";

/** A loop is at least this many bytes long, and goes round at least this often. */
const MIN_LOOP = { length: 3584, rounds: 8 };
/** About the same length in a frame, where blanks and frames are not counted. */
const MIN_LOOP_CHARS = 2500;
/** Once a pane is full of one line, further rounds cannot be seen. That counts as a loop after this many frames. */
const FULL_PANE = { frames: 20, chars: 100 };
/** A spinner or a tip that comes and goes moves the end of the pane by this much. */
const DEPTH_SLACK_ROWS = 4;
/** How many rows that have left a pane are searched too. The longest loop fits in them. */
const EARLIER_ROWS = 300;

/** What healthy programs repeat: numbers, hex, the values in an empty array, and rows of one test mark. */
const DATA = /\b(?:null|none|nil|nan|true|false|undefined)\b|\de[+-]|([a-z])\1{3,}|(?:0x|\\x)?(?:[\da-f]{2})+/gi;
const BASE64 = /^(?![A-Z]?[a-z]+$)(?:[\w+/=-]+|(?:[\w+/=-]{60,}\n)+)$/;
const TABLE_ROW = /[|│┃║].*[|│┃║]/;

/** The text is judged each time that it has grown by this much, so chunking cannot change where. */
const STEP_BYTES = 512;
const NEWLINE = 0x0a;
const CAPACITY_BYTES = 64 * 1024;
/** The most of the screen that is judged before it has scrolled off. */
const SCREEN_BYTES = 16 * 1024;
/** The most of a frame, and of the rows before it, that is searched. A full screen of 320 by 200 fits. */
const FRAME_CHARS = 64 * 1024;
const KEPT_BYTES = 12 * 1024;
/** A step of mixed scripts adds one to a count, and an ordinary step takes one away. This count begins an episode. */
const GIBBERISH_STEPS = 6;
const SAMPLE_BYTES = 120;
/** This many healthy steps end an episode. It is more than it takes to find the same loop again after a slip in it. */
const RECOVERY_STEPS = 14;

interface Frame {
  rows: string[];
  /** On the alternate screen, the rows that have left its pane. */
  departed: string[] | undefined;
  /** Whether the program has said that it was working, since the last Enter. */
  hasWorked: boolean;
}

/** Decides what is runaway output. It reads the transcript, in linear time and fixed memory, and the frames of replies. */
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
  /** The frames for which a loop has filled the pane, and the lowest row that it has reached. */
  #fullPane: { frames: number; depth: number } | undefined;
  /** Whether there has been input since the last frame without a loop. */
  #isNewReply = false;

  add(rows: Uint8Array): void {
    let at = 0;
    while (this.#length === 0 && rows[at] === NEWLINE) at++;
    while (at < rows.length) {
      const piece = rows.subarray(at, at + STEP_BYTES - (this.#length % STEP_BYTES));
      this.#text.set(piece, this.#length);
      this.#length += piece.length;
      at += piece.length;
      if (this.#length % STEP_BYTES === 0) this.#judge(this.#length);
      if (this.#length < CAPACITY_BYTES) continue;
      this.#text.copyWithin(0, CAPACITY_BYTES - KEPT_BYTES);
      this.#length = KEPT_BYTES;
    }
  }

  /** Searches for a loop that runs on into the rows on the screen. They may yet be drawn over, so they are not kept. */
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
      if (this.#findLoop(end)) this.#healthySteps = 0;
    }
    [this.#period, this.#isLoop] = [before.period, before.isLoop];
  }

  addFrame(frame: Frame): void {
    const earlier = frame.departed?.slice(-EARLIER_ROWS) ?? this.#recentLines();
    const loop = wrappedLoop(searchable(earlier.reverse()).reverse(), searchable(frame.rows));
    const verdict = loop ? verdictOn(loop, frame) : "no";
    if (verdict !== "perhaps") this.#fullPane = undefined;
    if (!loop) {
      // No text scrolls off the alternate screen, so there the transcript cannot show that the output has recovered.
      if (frame.departed && this.#isNewReply) this.#episode = undefined;
      this.#isNewReply = false;
    } else if (verdict === "yes" || (verdict === "perhaps" && this.#hasLasted(loop))) {
      this.#healthySteps = 0;
      this.#begin(loop.episode);
    }
  }

  noteInput(): void {
    this.#fullPane = undefined;
    this.#isNewReply = true;
  }

  /** Whether a pane is full of a loop that has not yet lasted for enough frames. */
  get isSuspicious(): boolean {
    return this.#fullPane !== undefined && this.#fullPane.depth > 0 && this.#fullPane.frames < FULL_PANE.frames;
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

  #recentLines(): string[] {
    const recent = this.#text.subarray(Math.max(0, this.#length - KEPT_BYTES), this.#length);
    return textOf(fromCharacterStart(recent)).split("\n");
  }

  /** Counts only frames in which the loop stays put. One that is still growing or is scrolling away may be a short one. */
  #hasLasted({ lastRow }: WrappedLoop): boolean {
    const { frames, depth } = this.#fullPane ?? { frames: 0, depth: 0 };
    const stays = lastRow <= depth && lastRow >= depth - DEPTH_SLACK_ROWS;
    this.#fullPane = { frames: frames + Number(stays), depth: Math.max(depth, lastRow) };
    return this.#fullPane.frames >= FULL_PANE.frames;
  }

  #judge(end: number): void {
    const isRunaway = this.#findLoop(end) || this.#findGibberish(end);
    this.#healthySteps = isRunaway ? 0 : this.#healthySteps + 1;
    if (this.#healthySteps >= RECOVERY_STEPS) this.#episode = undefined;
  }

  #findLoop(end: number): boolean {
    if (this.#period > 0 && repeatedLength(this.#text, end, this.#period, STEP_BYTES) === STEP_BYTES)
      return this.#isLoop;
    this.#period = findPeriod(this.#text, end, MIN_LOOP);
    const loop = this.#period > 0 ? exactLoop(this.#text, end, this.#period) : undefined;
    this.#isLoop = loop !== undefined && !isData(loop.round);
    if (loop && this.#isLoop) this.#begin(loop.episode);
    return this.#isLoop;
  }

  #findGibberish(end: number): boolean {
    const change = isGibberish(this.#text, end - STEP_BYTES, end) ? 1 : -1;
    this.#gibberishSteps = Math.max(0, Math.min(GIBBERISH_STEPS, this.#gibberishSteps + change));
    if (this.#gibberishSteps < GIBBERISH_STEPS) return change > 0 && this.#episode?.kind === "gibberish";
    if (!this.#episode || this.#healthySteps > 0) {
      const sample = new WholeCharacters().push(fromCharacterStart(this.#text.slice(end - SAMPLE_BYTES, end)));
      this.#begin({ kind: "gibberish", pattern: textOf(sample).trim(), count: 1 });
    }
    return true;
  }

  #begin(episode: DegenerateInfo): void {
    const last = this.#episode;
    if (last?.kind === "gibberish" ? episode.kind === "gibberish" : last && isSameLoop(last.pattern, episode.pattern))
      return;
    this.#episode = episode;
    this.#found.push(episode);
  }
}

/** As many of the first rows as there is time to search. */
function searchable(rows: string[]): string[] {
  let room = FRAME_CHARS;
  return rows.filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
}

/** Whether a loop in a frame is a runaway one. With `"perhaps"`, that depends on how long it lasts. */
function verdictOn(loop: WrappedLoop, { rows, departed, hasWorked }: Frame): "yes" | "no" | "perhaps" {
  const { episode, chars, firstRow, lastRow } = loop;
  // A progress bar may repeat one character, but an agent at work should not.
  if (isData(episode.pattern) && !(hasWorked && !/[\p{L}\p{N}]./su.test(episode.pattern))) return "no";
  const fillsPane = firstRow <= MAX_HEADER_ROWS && lastRow >= rows.length / 3 && chars >= FULL_PANE.chars;
  // On the normal screen too, an agent may show only the end of a paragraph that it has not finished.
  const isUncountable = fillsPane && (departed !== undefined || firstRow >= 0);
  const hasRounds = episode.count >= MIN_LOOP.rounds;
  const isLong = hasRounds && chars >= MIN_LOOP_CHARS;
  if (hasWorked && (isLong || (isUncountable && hasRounds && episode.kind === "repeated-token"))) return "yes";
  return isUncountable || isLong ? "perhaps" : "no";
}

/** Whether healthy programs repeat this. They draw bars and rules with many signs, but not with `!` or `?`. */
function isData(round: string): boolean {
  if (/^\s*[!?][!?\s]*$/.test(round)) return false;
  return (
    /^[\0-\x7f]$/.test(round) || BASE64.test(round) || TABLE_ROW.test(round) || !/\p{L}/u.test(round.replace(DATA, ""))
  );
}
