import type { Steps } from "../steps.ts";

/**
 * One row of the screen, with its blanks. `styles` has an entry for each UTF-16 unit of `text`, which is `""` if
 * unstyled.
 */
export interface Row {
  text: string;
  styles: string[];
  /** Whether this row continues the row above, which the terminal wrapped. */
  isWrapped: boolean;
}

/** What menus are recognised from. The cursor's `x` is an index into its row's text. */
export interface Picture {
  rows: Row[];
  cursor: { x: number; y: number; isShown: boolean };
  /** Whether the cursor was hidden, and has not moved since it was shown again. */
  isCursorRestored: boolean;
  isAlternate: boolean;
  hasBracketedPaste: boolean;
  /** Whether any rows have scrolled off the top. */
  hasScrolled: boolean;
}

/** A line as the program wrote it, with the sides of any box blanked. */
export interface Line {
  text: string;
  styles: string[];
  /** Where `body` starts. */
  indent: number;
  body: string;
  /** The cells that were still free at its end. */
  room: number;
  /** Whether it is a short, indented rule, of the kind that divides a menu's options. */
  isDivider?: boolean;
  /** Whether it is a solid rule or the top of a box, such as a dialog starts with. */
  isRule?: boolean;
  hasFrame?: boolean;
  /** Whether it is the top or the bottom of a box, which may hold a title or a scroll position. */
  isEdge?: boolean;
  /** The cursor's index in `text`, if it is on this line. */
  cursor?: number;
}

/** One line of an option. If it may be the rest of the line above, `joint` is the text that would stand between them. */
export interface Piece {
  text: string;
  joint?: string | undefined;
  isHighlighted: boolean;
}

/**
 * A menu that is waiting for an answer. An `"arrows"` menu is answered by moving its highlight. A `"typed"` menu is
 * answered by typing one of `answers`, and `typed` is what has been typed so far.
 */
export type Menu = {
  question: string;
  options: string[];
  /** The index of the line with the first option. `end` is the index of the menu's last line. */
  top: number;
  end: number;
  /** Whether it is a list under a text box, such as completions. Typing goes to that box, and answers nothing. */
  isAttached?: boolean;
  /** Whether the cursor is visible beside it, as it also is after a program has left its menu on the screen. */
  mayBeLeftOver?: boolean;
  /** The indexes of the ticked options, if they have tick boxes. */
  checked?: number[];
} & (
  | {
      kind: "arrows";
      selected: number;
      isRow?: boolean;
      /** Whether the screen shows that no option is out of view. */
      isWhole?: boolean;
      /** The options line by line, if the screen alone does not show where each begins. */
      pieces?: Piece[] | undefined;
    }
  | { kind: "typed"; selected: number | null; answers: string[]; typed: string }
);

/** The letters that stand for faint and inverse text in a style. */
export const FAINT = "f";
export const INVERSE = "i";

export const EMPTY_BOX = /[◯◻□☐⬡]|\[[ •]\]|\( \)/;
export const TICKED_BOX = /[◉◼■☑☒⬢]|\[[xX*+✓✔]\]|\([xX*•]\)/;
export const startsWithBox = (text: string): boolean => text.search(EMPTY_BOX) === 0 || text.search(TICKED_BOX) === 0;
/** The text of a dialog's row, without its scroll bar or the padding between its columns. */
export const withoutPadding = (text: string): string => text.replace(/ +/g, " ").replace(/ [↑↓▮▒░█]$/, "");

const FRAME = /[\u2500-\u257f]/g;
/** How far above its options a question is looked for, in lines with text. */
const QUESTION_LINES = 3;
const SCROLLED_LINES = 7;
/** The most empty lines that a dialog's own layout puts above its options. */
const PADDING_LINES = 3;
/** A line that is shorter than this is assumed not to have been wrapped. */
const WRAPPED_CHARS = 24;

export function* linesOf({ rows, cursor }: Picture): Steps<Line[]> {
  const lines: Line[] = [];
  for (const [y, row] of rows.entries()) {
    if (!row.isWrapped || y === 0) lines.push({ text: "", styles: [], indent: 0, body: "", room: 0 });
    const line = lines.at(-1) as Line;
    if (y === cursor.y) line.cursor = line.text.length + cursor.x;
    const text = row.text.replace(FRAME, " ");
    const rightSide = /[│┃║]$/.test(row.text.trimEnd()) ? row.text.trimEnd().length - 2 : undefined;
    line.room = (rightSide ?? text.length) - text.trimEnd().length;
    line.isDivider = /^ +─{2,20}$/.test(row.text.trimEnd());
    line.isRule = /^ *[╭┌┏╔]?[─━═]{21}|^ *[╭┌┏╔][─━═]/.test(row.text);
    line.isEdge = /[╭┌┏╔╰└┗╚├][─━═]/.test(row.text);
    line.hasFrame ||= text !== row.text;
    line.text += text;
    line.styles.push(...row.styles);
    yield;
  }
  for (const line of lines) {
    line.text = line.text.trimEnd();
    line.body = line.text.trimStart();
    line.indent = line.text.length - line.body.length;
  }
  return lines;
}

/** Whether the program broke one text over these lines: the first word of `next` would not have fitted on `line`. */
export function runsOn(line: Line, next: Line): boolean {
  return line.body !== "" && next.body !== "" && (next.body.split(" ", 1)[0] as string).length >= line.room;
}

/** Joins a wrapped text to its next line. It adds a space, unless the break was inside a word too long for one line. */
export function joined(text: string, line: Line, next: Line): string {
  const word = line.body.slice(line.body.lastIndexOf(" ") + 1) + next.body.split(" ", 1)[0];
  return text + (line.room <= 1 && word.length > line.body.length ? "" : " ") + next.body;
}

export const isFaint = (line: Line, at: number): boolean => line.styles[at]?.includes(FAINT) === true;

/** The text from `start` up to a faint remark, such as a hint, or `undefined` if there is none. */
export function beforeRemark(line: Line, start: number): string | undefined {
  if (isFaint(line, start)) return undefined;
  const at = line.styles.findIndex((_, x) => x > start && x < line.text.length && isFaint(line, x));
  return at > 0 && line.text.slice(at - 1, at + 1).includes(" ") ? line.text.slice(start, at).trimEnd() : undefined;
}

/**
 * Whether `next` continues `line`. A dialog may wrap short of the screen's edge, so an unfinished sentence counts too.
 */
function carriesOn(line: Line, next: Line): boolean {
  const isMidSentence =
    line.body.length >= WRAPPED_CHARS && /[\p{L}\p{N},]$/u.test(line.body) && /^\p{Ll}/u.test(next.body);
  return runsOn(line, next) || (isMidSentence && Math.abs(line.indent - next.indent) <= 2);
}

/** Whether a line has the symbol that a prompt library puts before the question that it is asking. */
export const isMarked = (line: Line | undefined): boolean => /^[?◆] /.test(line?.body ?? "");

/** Whether a line is a question that has not been ticked off as answered. A hint in brackets may follow it. */
const asks = ({ body }: Line): boolean => /[?？؟](?: [([].{0,80}[)\]])?$/.test(body) && !/^[✔✓√◇]/.test(body);

/** The marked question above `top`. Instructions, or the rest of an option that has scrolled away, may lie between. */
function markedAbove(lines: Line[], top: number): number | undefined {
  for (let y = top - 1; y >= top - SCROLLED_LINES && lines[y]?.body; y--) if (isMarked(lines[y])) return y;
  return undefined;
}

/** The text just above a list, with at most one empty line between them. */
export const headingOf = (lines: Line[], top: number): Line | undefined =>
  [lines[top - 1], lines[top - 2]].find((line) => line?.body);

/** Whether the list that begins at `top` stands under an open question. */
export function isAsked(lines: Line[], top: number): boolean {
  const heading = headingOf(lines, top);
  return markedAbove(lines, top) !== undefined || (heading !== undefined && (isMarked(heading) || asks(heading)));
}

/** A heading with no question mark needs such a word to show that it asks. */
export const ASKS_FOR_CHOICE = /\b(?:choose|select|pick)\b/i;

/**
 * Everything that a dialog says above its options, up to its border or the top of the screen. A dialog with no frame
 * ends at two empty lines. A gap below its question does not count, since a command that it quotes may have such a gap.
 */
export function dialogAbove(lines: Line[], top: number): { text: string; reachesTop: boolean } {
  const asks = ({ body }: Line): boolean => body.endsWith("?");
  const beginsAt = (y: number): boolean => {
    if (lines[y - 1]?.isRule) return true;
    // The frame may be only a bar down one side, which starts just under the marked question.
    if (lines[top]?.hasFrame) return isMarked(lines[y]) || !(lines[y - 1]?.hasFrame || isMarked(lines[y - 1]));
    if (lines[y - 1]?.body || lines[y - 2]?.body) return false;
    const below = lines.slice(y, top);
    if (lines.slice(Math.max(0, y - 2), top).some(({ hasFrame }) => hasFrame)) return false;
    return below.some(asks) || (below.some(({ body }) => body) && !lines.slice(0, y).some(asks));
  };
  let start = top;
  while (start > 0 && !lines[start - 1]?.body) start--;
  while (start > 0 && !beginsAt(start)) start--;
  const dialog = lines.slice(start, top);
  const indent = Math.min(...dialog.filter(({ body }) => body).map((line) => line.indent));
  const text = dialog
    .map((line) => line.text.slice(indent))
    .join("\n")
    .replace(/^\n+/, "");
  // Keep a wide gap at the end. It may be part of a command whose empty lines have pushed the rest out of sight.
  const hasWideGap = text.length - text.trimEnd().length > PADDING_LINES;
  return { text: hasWideGap ? text : text.trimEnd(), reachesTop: start === 0 && !isMarked(lines[0]) };
}

/**
 * The question of a menu, without its leading symbol. It is the nearest line above `top` that asks, or else the
 * nearest.
 */
export function questionAbove(lines: Line[], top: number): string {
  const above = lines.slice(0, top).flatMap((line, y) => (/[\p{L}\p{N}]/u.test(line.body) ? [y] : []));
  const near = above.slice(-QUESTION_LINES).reverse();
  const marked = markedAbove(lines, top);
  if (marked !== undefined) near.push(marked);
  // A dialog with a border is all about one thing, so its question may be any of its lines.
  const border = lines.slice(0, top).findLastIndex(({ isRule }) => isRule);
  const inDialog = border === -1 ? [] : above.filter((at) => at > border).reverse();
  const asksAt = (at: number): boolean => asks(lines[at] as Line);
  const y = near.find((at) => isMarked(lines[at]) || asksAt(at)) ?? inDialog.find(asksAt) ?? near[0];
  if (y === undefined) return "";
  let start = y;
  while (start > 0 && !isMarked(lines[start]) && carriesOn(lines[start - 1] as Line, lines[start] as Line)) start--;
  const first = lines[start] as Line;
  const from = first.indent + (first.body.match(/^[?◆*] +/)?.[0].length ?? 0);
  const bare = beforeRemark(first, from);
  if (bare) return bare;
  let text = first.text.slice(from);
  for (let at = start + 1; at < top && (at <= y || runsOn(lines[at - 1] as Line, lines[at] as Line)); at++) {
    text = joined(text, lines[at - 1] as Line, lines[at] as Line);
  }
  return text;
}
