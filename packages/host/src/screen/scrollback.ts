import { SCROLLBACK_LINES } from "@pstdio/contract";
import { ScrollbackTop } from "@pstdio/terminal-rules/screen";
import type { Terminal } from "@xterm/headless";
import { LinePainter } from "./snapshot/lines.ts";
import { PenWriter } from "./snapshot/pen.ts";
import { mapRows, type Steps } from "./steps.ts";
import { emptyCell, hiddenState } from "./xterm/internals.ts";

/** How many rows of two drawings must have the same text, for them to count as drawings of the same screen. */
const COMPARED_ROWS = 64;
/** The most output that draws one view's older lines. It is reached only when nearly every cell has its own colour. */
const MAX_OLDER_CHARS = 8 * 1024 * 1024;
const ALTERNATE_SCREEN_MODES = [47, 1047, 1049];

/** The place in a snapshot above which older lines fit. */
export interface Seam {
  /** How far it is from the end of the buffer, in rows. */
  height: number;
  /** A hash of the text just below it. */
  digest: number;
}

export interface SnapshotTop {
  /** Present if a person has cleared all but this many of the snapshot's last rows. */
  keptRows?: number | undefined;
  /** Absent if the snapshot has all the lines that there are. */
  seam?: Seam;
}

export interface PaintedLines {
  text: string;
  /** Whether no output came before these lines. */
  isWhole: boolean;
  /** Whether drawing from further back could give more of the lines that were asked for. */
  wantsMore: boolean;
  /** Whether the last row runs on into the snapshot's first. */
  continues: boolean;
}

/** Finds the top of a live screen's scrollback, and paints what lies above that on a screen with a longer one. */
export class Scrollback {
  readonly top: ScrollbackTop;
  readonly #terminal: Terminal;
  /** What `top.changes` was when the drawing last began in the middle of the output. */
  #begunMidway: number | undefined;

  constructor(terminal: Terminal) {
    this.#terminal = terminal;
    this.top = new ScrollbackTop(terminal);
    terminal.parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => {
      const leavesAlternate = modes.some((mode) => ALTERNATE_SCREEN_MODES.includes(mode as number));
      // The drawing began inside a full-screen program, and has put that program's screen among the lines.
      if (leavesAlternate && this.#begunMidway !== undefined && terminal.buffer.active.type === "normal")
        this.beginMidway();
      return false;
    });
  }

  /** Leaves out the rows so far, because the output that comes next does not follow on from them. */
  beginMidway(): void {
    this.top.beginAt(this.#terminal.buffer.normal.length);
    this.#begunMidway = this.top.changes;
  }

  clear(keptRows: number | undefined): void {
    if (keptRows) this.top.beginAt(Math.max(0, this.#terminal.buffer.normal.length - keptRows));
    else this.top.clear();
  }

  snapshotTop(): SnapshotTop {
    const { normal } = this.#terminal.buffer;
    const { row, isWhole } = this.top;
    const keptRows = row > 0 ? normal.length - Math.min(row, normal.baseY + normal.cursorY) : undefined;
    // A screen that was restored from a stored snapshot is full without having lost a row itself.
    if (isWhole && (row > 0 || normal.baseY < SCROLLBACK_LINES)) return { keptRows };
    // A line that has lost its start wraps differently after a resize, so the seam comes below it if it can.
    let seam = 0;
    while (seam <= normal.baseY && normal.getLine(seam)?.isWrapped) seam++;
    if (seam > normal.baseY) seam = 0;
    return { seam: { height: normal.length - seam, digest: this.#digest(seam) } };
  }

  /** Paints up to `count` rows above a seam. It gives nothing if this screen does not have the text of the seam. */
  *paintAbove({ height, digest }: Seam, count: number): Steps<PaintedLines | undefined> {
    const terminal = this.#terminal;
    const page = hiddenState(terminal).buffers.normal;
    const seam = page.lines.length - height;
    if (seam < 0 || this.#digest(seam) !== digest) return undefined;
    // A view remembers only so many links, and old ones must not push out those on its screen.
    const pen = new PenWriter({ getLinkData: () => undefined });
    const painter = new LinePainter(terminal, pen, emptyCell(terminal));
    const available = Math.max(0, seam - this.top.row);
    let chars = 0;
    const newestFirst = yield* mapRows(Math.min(count, available), terminal.cols, (back) => {
      const row = chars < MAX_OLDER_CHARS ? painter.row(page, seam - 1 - back) : "";
      chars += row.length;
      return row;
    });
    const hasAll = available <= count && chars < MAX_OLDER_CHARS && this.top.isWhole;
    const isMidway = this.top.changes === this.#begunMidway;
    return {
      text: newestFirst.reverse().join(""),
      isWhole: hasAll && !isMidway,
      wantsMore: hasAll && isMidway && available < count,
      continues: page.lines.get(seam).isWrapped,
    };
  }

  /** FNV-1a, of the rows from `first` on. */
  #digest(first: number): number {
    const { normal } = this.#terminal.buffer;
    let hash = 0x811c9dc5;
    for (let y = first; y < Math.min(first + COMPARED_ROWS, normal.length); y++) {
      const text = `${normal.getLine(y)?.translateToString(true).trimEnd()}\n`;
      for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    }
    return hash >>> 0;
  }
}
