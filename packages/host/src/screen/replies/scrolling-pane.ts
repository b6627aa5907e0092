import { RUN_OUTPUT_BYTES } from "@pstdio/contract";

/** Rows at the top that may stay put, as a title does, while the pane under them scrolls. */
export const MAX_HEADER_ROWS = 4;

const hasWords = (row: string | undefined): boolean => /[\p{L}\p{N}]/u.test(row ?? "");

/** A move of the pane, in which the rows from `top` on are those that were `by` rows lower. */
interface Shift {
  top: number;
  by: number;
  /** How many changed rows with words this move explains. */
  score: number;
}

/**
 * The lines that pass through the alternate screen. Nothing scrolls off that screen, since its program draws each frame
 * over the last, so this finds how far the text has moved from one frame to the next.
 */
export class ScrollingPane {
  /** The rows that have left by the top, oldest first. */
  readonly departed: string[] = [];
  /** The index in `lines` before which some lines may have been missed, or -1 if none were. */
  gapAt = -1;
  #rows: string[] = [];
  /** The first row of the pane. The rows above it are a header, which is in `departed` once. */
  #top = 0;
  #departedChars = 0;

  /** The departed rows, and then those in the pane and below it. */
  get lines(): string[] {
    return [...this.departed, ...this.#rows.slice(this.#top)];
  }

  addFrame(frame: string[]): void {
    const old = this.#rows;
    // Every row is compared with every other, which takes no time if equal rows are one string.
    const known = new Map([...frame, ...old].map((row) => [row, row]));
    const rows = frame.map((row) => known.get(row) as string);
    // A program may clear the screen before it draws a frame.
    if (!rows.some(hasWords)) return;
    this.#rows = rows;
    if (old.length === 0) return;
    const head = rows.findIndex((row, y) => row !== old[y]);
    if (head === -1) return;
    // A move down is a scroll only if it brings back rows that had left. Otherwise text has just grown and pushed the
    // rest.
    const isPossible = ({ top, by }: Shift): boolean =>
      by > 0 || this.departed.slice(by).join("\n") === rows.slice(top, top - by).join("\n");
    const [best, second] = old.length === rows.length ? shiftsOf(old, rows).filter(isPossible) : [];
    if (best) {
      const isInDoubt = (second && second.score >= best.score) || (best.by > 0 && this.#restsOnRepeats(best, old));
      if (best.by > 0) this.#depart(old.slice(this.#top, best.top + best.by));
      else this.#return(-best.by);
      this.#top = Math.max(best.top, this.#top - Math.abs(best.by));
      // If only repeated lines tell of the move, or they fit several equally well, some lines may have been missed.
      if (isInDoubt) this.gapAt = this.departed.length;
    } else if (isReplaced(old, rows, Math.min(head, MAX_HEADER_ROWS))) this.gapAt = this.departed.length;
  }

  /** Whether each row that speaks for a move up also stands elsewhere, so that two distant frames could share it. */
  #restsOnRepeats({ top, by }: Shift, old: string[]): boolean {
    const isRepeated = (row: string): boolean =>
      [old, this.#rows].some((rows) => rows.indexOf(row) !== rows.lastIndexOf(row));
    for (let y = top; y + by < old.length && this.#rows[y] === old[y + by]; y++) {
      const row = this.#rows[y] as string;
      if (hasWords(row) && !isRepeated(row)) return false;
    }
    return true;
  }

  #depart(rows: string[]): void {
    this.departed.push(...rows);
    for (const row of rows) this.#departedChars += row.length + 1;
    if (this.#departedChars <= RUN_OUTPUT_BYTES) return;
    const dropped = this.departed.splice(0, this.departed.length >> 1);
    for (const row of dropped) this.#departedChars -= row.length + 1;
    this.gapAt = Math.max(0, this.gapAt - dropped.length);
  }

  #return(count: number): void {
    for (const row of this.departed.splice(-count)) this.#departedChars -= row.length + 1;
  }
}

/** The moves that fit two frames, the likeliest first. */
function shiftsOf(old: string[], now: string[]): Shift[] {
  const shifts: Shift[] = [];
  for (let by = 1; by < now.length; by++) {
    const [up, down] = [overlap(old, now, by), overlap(now, old, by)];
    if (up) shifts.push(up);
    if (down) shifts.push({ ...down, by: -by });
  }
  return shifts.sort((one, other) => other.score - one.score);
}

/** The run of rows from the top of `later` that stood `by` rows lower in `earlier`. */
function overlap(earlier: string[], later: string[], by: number): Shift | undefined {
  for (let top = 0; top <= MAX_HEADER_ROWS; top++) {
    let [y, score] = [top, 0];
    for (; y + by < earlier.length && later[y] === earlier[y + by]; y++) {
      if (later[y] !== earlier[y] && hasWords(later[y])) score++;
    }
    if (score > 0) return { top, by, score };
    top = y;
  }
  return undefined;
}

/**
 * Whether nothing is left of the upper half of the pane, or the pane is full of one line, so that no move would show.
 */
function isReplaced(old: string[], now: string[], top: number): boolean {
  const upper = (rows: string[]): string[] => rows.slice(top, rows.length >> 1);
  const [before, after] = [upper(old), upper(now)];
  const isUniform = after.filter((row) => row !== "" && row === after.at(-1)).length > after.length - MAX_HEADER_ROWS;
  // A logo beside the words may be animated.
  const wordsOf = (row = ""): string => row.replace(/[^\p{L}\p{N}]/gu, "");
  const stays = (row: string, y: number): boolean => hasWords(row) && wordsOf(row) === wordsOf(after[y]);
  return isUniform || (before.some(hasWords) && !before.some(stays));
}
