import type { Terminal } from "@xterm/headless";
import type { RunawayDetector } from "../runaway/detector.ts";
import { isData, MIN_ROUNDS } from "../runaway/repetition.ts";
import { type WrappedLoop, wrappedLoop } from "../runaway/wrapped-loop.ts";
import { paneRows } from "./pane-rows.ts";
import { MAX_HEADER_ROWS, ScrollingPane } from "./scrolling-pane.ts";

/**
 * The modes that a program sets as it finishes a frame: the end of a synchronized update, and the cursor shown again.
 */
const FRAME_ENDS = { l: 2026, h: 25 };
/** Caps the frames that are examined in one write, since a few bytes can end a frame and examining one is costly. */
const MAX_LOOKS_PER_WRITE = 16;
/**
 * The shortest loop, not counting blanks and frames. It matches about 3.5 KiB for `RunawayDetector`, which counts them.
 */
const MIN_LOOP_CHARS = 2500;
/** Once a pane is full of one line, further rounds look the same. That counts as a loop after this many frames. */
const FULL_PANE = { frames: 20, chars: 100 };
/** A spinner or a tip that comes and goes moves the end of the pane by this much. */
const DEPTH_SLACK_ROWS = 4;
/** How many rows that have left the screen are searched too. The longest loop fits in them. */
const EARLIER_ROWS = 300;

interface Parts {
  terminal: Terminal;
  runaway: RunawayDetector;
  /** Whether the program says that it is working, by a report or by one of its hints. */
  isAtWork(): boolean;
}

/**
 * Follows a reply frame by frame. It watches programs that say when they work, and any program on the alternate screen.
 */
export class ReplyWatch {
  pane = new ScrollingPane();
  /** Whether the program has said that it was working, since the last Enter. */
  hasWorked = false;
  /** Whether it did so earlier in this turn, before an Enter that answered a question. */
  #hadWorked = false;
  readonly #parts: Parts;
  /** After a key other than Enter, what moves on the screen is the person's doing, as in a pager or an editor. */
  #followsKey = false;
  /** The frames for which a loop has filled the pane, and the lowest row that it has reached. */
  #full = { frames: 0, depth: 0 };
  #lastFrame = "";
  #isNewReply = false;
  #looksLeft = MAX_LOOKS_PER_WRITE;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { terminal } = parts;
    const lookSparingly = (): false => {
      if (this.#isAlternate && this.#looksLeft-- > 0) this.#look();
      return false;
    };
    for (const [final, mode] of Object.entries(FRAME_ENDS)) {
      terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => modes.includes(mode) && lookSparingly());
    }
    let lineFeeds = 0;
    terminal.onLineFeed(() => {
      if (++lineFeeds < terminal.rows / 3 || terminal.modes.synchronizedOutputMode) return;
      lineFeeds = 0;
      lookSparingly();
    });
    terminal.buffer.onBufferChange(() => this.#startPane());
  }

  get hasWorkedInTurn(): boolean {
    return this.hasWorked || this.#hadWorked;
  }

  beginTurn(): void {
    this.hasWorked = this.#hadWorked = false;
    this.#startPane();
  }

  noteInput(kind: "enter" | "key"): void {
    this.#followsKey = kind === "key";
    if (kind === "enter") [this.#hadWorked, this.hasWorked] = [this.hasWorkedInTurn, false];
    this.#full = { frames: 0, depth: 0 };
    this.#isNewReply = true;
  }

  /** Called at each status report, since a program may start and finish its work within one piece of output. */
  noteStatus(): void {
    this.hasWorked ||= this.#parts.isAtWork();
  }

  /** With `hasMore`, the output was only a slice, which may have ended in the middle of a frame. */
  afterWrite(hasMore: boolean): void {
    this.#looksLeft = MAX_LOOKS_PER_WRITE;
    if (!hasMore && !this.#parts.terminal.modes.synchronizedOutputMode) this.#look();
  }

  /** Counts the screen as one more frame, although nothing has been drawn. */
  lookAgain(): void {
    this.#lastFrame = "";
    this.#look();
  }

  /** Brings the pane up to the screen as it is now. */
  catchUp(): void {
    this.pane.look(paneRows(this.#parts.terminal));
  }

  /**
   * Whether an agent's pane has filled with one line. The agent may draw nothing more, so the caller must `lookAgain`.
   */
  get isSuspicious(): boolean {
    return this.#full.depth > 0 && this.#full.frames < FULL_PANE.frames && this.#parts.isAtWork();
  }

  get #isAlternate(): boolean {
    return this.#parts.terminal.buffer.active.type === "alternate";
  }

  #startPane(): void {
    this.pane = new ScrollingPane();
    if (this.#isAlternate) this.catchUp();
  }

  #look(): void {
    const { runaway } = this.#parts;
    const [isAtWork, isAlternate] = [this.#parts.isAtWork(), this.#isAlternate];
    this.hasWorked ||= isAtWork;
    if (!isAtWork && (this.#followsKey || !(isAlternate || this.hasWorked))) return;
    const rows = paneRows(this.#parts.terminal);
    const frame = rows.join("\n");
    if (frame === this.#lastFrame) return;
    this.#lastFrame = frame;
    if (isAlternate) this.pane.look(rows);

    const earlier = isAlternate ? this.pane.departed.slice(-EARLIER_ROWS) : runaway.recentLines();
    const loop = wrappedLoop([...earlier, ...rows], earlier.length);
    const verdict = loop && this.#judge(loop, earlier.length);
    if (verdict !== "perhaps") this.#full = { frames: 0, depth: 0 };
    if (loop && (verdict === "yes" || this.#full.frames >= FULL_PANE.frames)) runaway.report(loop.episode);
    if (loop) return;
    // No text scrolls off the alternate screen, so the detector cannot see for itself that the output has recovered.
    if (isAlternate && this.#isNewReply) runaway.noteRecovery();
    this.#isNewReply = false;
  }

  #judge({ episode, chars, firstRow, lastRow }: WrappedLoop, topRow: number): "yes" | "no" | "perhaps" {
    const { hasWorked } = this;
    // A progress bar may repeat one character, but an agent at work should not.
    if (isData(episode.pattern) && !(hasWorked && !/[\p{L}\p{N}]./su.test(episode.pattern))) return "no";
    const fillsPane = firstRow <= topRow + MAX_HEADER_ROWS && lastRow >= topRow + this.#parts.terminal.rows / 3;
    // On the normal screen too, an agent may show only the end of a paragraph that it has not finished.
    const isUncountable = (this.#isAlternate || firstRow >= topRow) && fillsPane && chars >= FULL_PANE.chars;
    const isLong = chars >= MIN_LOOP_CHARS && episode.count >= MIN_ROUNDS;
    if (hasWorked && (isLong || (isUncountable && episode.kind === "repeated-token" && episode.count >= MIN_ROUNDS)))
      return "yes";
    if (!isUncountable && !isLong) return "no";
    // Count only frames in which the loop stays put. One that is still growing or is scrolling away may be a short one.
    const [depth, deepest] = [lastRow - topRow, this.#full.depth];
    const lasts = depth <= deepest && depth >= deepest - DEPTH_SLACK_ROWS;
    this.#full = { frames: this.#full.frames + Number(lasts), depth: Math.max(depth, deepest) };
    return "perhaps";
  }
}
