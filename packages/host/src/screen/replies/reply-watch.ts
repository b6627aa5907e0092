import type { Terminal } from "@xterm/headless";
import type { RunawayDetector } from "../runaway/detector.ts";
import { isAlternate, paneRows } from "../screen-text.ts";
import { ScrollingPane } from "./scrolling-pane.ts";

/** The modes that a program sets as it ends a frame: the end of a synchronized update, and the cursor shown again. */
const FRAME_ENDS = { l: 2026, h: 25 };
/** Caps the frames that are examined in one write, since a few bytes can end a frame and examining one is costly. */
const MAX_FRAMES_PER_WRITE = 16;

/** The lines that have passed through the alternate screen in this turn. */
interface Pane extends Pick<ScrollingPane, "lines" | "gapAt"> {
  cursorLine: number;
  hasMoved: boolean;
  /** Whether the lines are those of a second reading, which began at the task. */
  isReread: boolean;
}

/**
 * Follows a reply frame by frame. It watches programs that say when they work, and any program on the alternate screen.
 */
export class ReplyWatch {
  /** Whether the program has said that it was working, since the last Enter. */
  hasWorked = false;
  /** Whether it has said so in this turn, perhaps before an Enter that answered a question. */
  hasWorkedInTurn = false;
  readonly #terminal: Terminal;
  readonly #runaway: RunawayDetector;
  readonly #isAtWork: () => boolean;
  #pane = new ScrollingPane();
  /** After a key other than Enter, what moves on the screen is the person's doing, as in a pager or an editor. */
  #followsKey = false;
  #isReread = false;
  #lastFrame = "";
  #framesLeft = MAX_FRAMES_PER_WRITE;

  /** `isAtWork` tells whether the program says that it is working, by a report or by one of its hints. */
  constructor(terminal: Terminal, runaway: RunawayDetector, isAtWork: () => boolean) {
    this.#terminal = terminal;
    this.#runaway = runaway;
    this.#isAtWork = isAtWork;
    const endFrame = (): false => {
      if (isAlternate(terminal) && this.#framesLeft-- > 0) this.#takeFrame();
      return false;
    };
    for (const [final, mode] of Object.entries(FRAME_ENDS)) {
      terminal.parser.registerCsiHandler({ prefix: "?", final }, (modes) => modes.includes(mode) && endFrame());
    }
    let lineFeeds = 0;
    terminal.onLineFeed(() => {
      if (++lineFeeds < terminal.rows / 3 || terminal.modes.synchronizedOutputMode) return;
      lineFeeds = 0;
      endFrame();
    });
    terminal.buffer.onBufferChange(() => {
      lineFeeds = 0;
      this.#startPane();
    });
  }

  beginTurn(): void {
    this.hasWorked = this.hasWorkedInTurn = false;
    this.#startPane();
  }

  noteInput(kind: "enter" | "key"): void {
    this.#followsKey = kind === "key";
    if (kind === "enter") this.hasWorked = false;
  }

  /** Also called at each status report, since a program may start and finish its work within one piece of output. */
  checkWork(): boolean {
    const isAtWork = this.#isAtWork();
    if (isAtWork) this.hasWorked = this.hasWorkedInTurn = true;
    return isAtWork;
  }

  /** A slice of output may end in the middle of a frame. An empty write counts the same frame once more. */
  afterWrite(kind: "slice" | "whole" | "empty"): void {
    this.#framesLeft = MAX_FRAMES_PER_WRITE;
    if (kind === "empty") this.#lastFrame = "";
    if (kind === "empty" || (kind === "whole" && !this.#terminal.modes.synchronizedOutputMode)) this.#takeFrame();
  }

  /** The pane, brought up to the screen as it is now. The normal screen has none. */
  currentPane(): Pane | undefined {
    const terminal = this.#terminal;
    if (!isAlternate(terminal)) return undefined;
    this.#pane.addFrame(paneRows(terminal));
    const { lines, gapAt, departed } = this.#pane;
    const cursorLine = lines.length - terminal.rows + terminal.buffer.active.cursorY;
    return { lines, gapAt, cursorLine, hasMoved: departed.length > 0 || gapAt >= 0, isReread: this.#isReread };
  }

  /** Begins the pane anew if the screen shows the start of `task`, whose rows follow `margin`. It tells whether it did. */
  rereadFrom(task: string, margin: string): boolean {
    const rows = paneRows(this.#terminal);
    const squash = (text: string): string => text.replace(/\s/g, "");
    const wanted = squash(task.trim().split("\n")[0] as string);
    const showsTask = rows.some((row, y) => {
      if (!row.startsWith(margin) || rows[y - 1] !== margin.trimEnd()) return false;
      const shown = squash(row.slice(margin.length));
      const mayWrap = rows[y + 1]?.startsWith(margin) === true;
      return shown === wanted || (mayWrap && wanted.startsWith(shown));
    });
    if (!showsTask) return false;
    this.#startPane();
    this.#isReread = true;
    return true;
  }

  #startPane(): void {
    this.#pane = new ScrollingPane();
    this.#isReread = false;
    if (isAlternate(this.#terminal)) this.#pane.addFrame(paneRows(this.#terminal));
  }

  #takeFrame(): void {
    const pane = isAlternate(this.#terminal) ? this.#pane : undefined;
    if (!this.checkWork() && (this.#followsKey || !(pane || this.hasWorked))) return;
    const rows = paneRows(this.#terminal);
    const frame = rows.join("\n");
    if (frame === this.#lastFrame) return;
    this.#lastFrame = frame;
    pane?.addFrame(rows);
    this.#runaway.addFrame({ rows, departed: pane?.departed, hasWorked: this.hasWorked });
  }
}
