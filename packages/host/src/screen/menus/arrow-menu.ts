import { aligned, HINT, isWide, MORE, type Option, RADIO_OFF } from "./aligned-options.ts";
import { hasCaret, linesBelow, MAX_LINES_BELOW, restsByList } from "./highlight.ts";
import {
  ASKS_FOR_CHOICE,
  beforeRemark,
  headingOf,
  isAsked,
  isFaint,
  isMarked,
  joined,
  type Line,
  type Menu,
  type Piece,
  questionAbove,
  runsOn,
  startsWithBox,
} from "./lines.ts";

/** Any short run of signs before a label. Ink drops the space after its own when the label is too long. */
const MARK = /^(?:[^\p{L}\p{N}\s\p{Ps})\]}]{1,3}|\([*•]\))(?: +|$)|^❯/u;
/** Signs such as `>` and `❯`, which Unicode mirrors in right-to-left text. Prompts are made of them too. */
const CHEVRON = /^[-=]*(?!<)\p{Bidi_Mirrored}+ *$/u;
/** Unicode's arrows and triangles that point at the label. A mark that does not point could be a bullet. */
const ARROW = /^[→⇒▶-▻➔-➾]/;
const RADIO_ON = /^(?:[●◉]|\([*•]\))/;
const NUMBER = /^(\d{1,3})[.)] +/;
/** Other things that are drawn with a mark: lines of source code, and tasks with a spinner or a result. */
const NOT_A_CHOICE = /^(?:\d+ \||[\u2800-\u28ff✔✓✖✗⚠] )/;
/** Only the lowest marks are tried, so that a screen full of bullets costs little. */
const MAX_MARKS = 12;
/** A program may wrap its text this many cells short of the edge. */
const MARGIN_CELLS = 4;
/** A list that scrolls shows at least this many options, or else an arrow at its end. */
const PAGE_OPTIONS = 5;
/** How far above its list a text box may have its cursor. */
const BOX_LINES = 3;
/** Lines of description and space between two numbered options. */
const MAX_GAP_LINES = 8;

const markOf = (line: Line | undefined): string => line?.body.match(MARK)?.[0] ?? "";
const points = (mark: string): boolean => CHEVRON.test(mark) || ARROW.test(mark);

/** Finds a list of aligned options, of which one has a mark that the others lack. */
export function arrowMenu(lines: Line[], isCursorShown: boolean, isAlternate: boolean): Menu | null {
  // Whatever lies above the lowest chevron is older than that menu or prompt.
  const from = lines.findLastIndex((line) => CHEVRON.test(markOf(line)));
  const notPointers = [MORE, HINT, RADIO_OFF, NOT_A_CHOICE];
  const isCandidate = (line: Line): boolean =>
    markOf(line) !== "" && !line.body.startsWith("? ") && !notPointers.some((pattern) => pattern.test(line.body));
  const marked = lines.flatMap((line, y) => (y >= from && isCandidate(line) ? [y] : [])).reverse();
  for (const y of new Set([
    ...marked.filter((at) => points(markOf(lines[at]))).slice(0, MAX_MARKS),
    ...marked.slice(0, MAX_MARKS),
  ])) {
    const menu = menuAt(lines, y, isCursorShown, isAlternate);
    if (menu) return menu;
  }
  return null;
}

function menuAt(lines: Line[], y: number, isCursorShown: boolean, isAlternate: boolean): Menu | null {
  const line = lines[y] as Line;
  const mark = markOf(line);
  const x = line.indent + mark.length;
  const label = line.text.slice(x);
  const isRadio =
    RADIO_ON.test(mark) && lines.some(({ body, indent }) => indent === line.indent && RADIO_OFF.test(body));
  const isTight = !mark.endsWith(" ");
  // Among tick boxes, Enter confirms what is ticked and not what is highlighted.
  if (label === "" || startsWithBox(label) || (isTight && !isWide(lines, y))) return null;

  const highlight = { y, x };
  const isNumbered = NUMBER.test(label);
  const found = isNumbered ? numbered(lines, highlight) : aligned(lines, highlight, isTight ? x + 1 : x, isRadio);
  const top = found[0]?.y ?? y;
  const labels = found.map((option, index) => labelOf(lines, option, found[index + 1]?.y ?? lines.length));
  const end = labels.at(-1)?.end ?? y;
  if (found.length < 2 || linesBelow(lines, end).length > MAX_LINES_BELOW) return null;
  // A numbered option may be a place to type. A text box looks alike, but always has its pointer on its first line.
  const ownLines = lines.slice(y, found.find((option) => option.y > y)?.y ?? end + 1);
  const isField = isNumbered && y > top && ownLines.some((each) => hasCaret(each) || each.cursor !== undefined);
  if ((!isField && lines.slice(top).some(hasCaret)) || labels.some(({ text }) => NOT_A_CHOICE.test(text))) return null;

  const styleOf = (option: Option): string | undefined => lines[option.y]?.styles[option.x];
  const standsOut = line.styles[line.indent] !== "" || found.some((option) => styleOf(option) !== styleOf(highlight));
  const heading = headingOf(lines, top)?.body ?? "";
  const isIntroduced =
    isAsked(lines, top) || ASKS_FOR_CHOICE.test(heading) || (/[:：]$/.test(heading) && (standsOut || points(mark)));
  // A visible cursor shows where typing goes. On the question, typing filters the options.
  const hasCursor = isCursorShown && !isField;
  const isFiltered = hasCursor && lines[top - 1]?.cursor !== undefined && standsOut && !isAlternate;
  const mayBeLeftOver = hasCursor && !isFiltered;
  if (mayBeLeftOver && !restsByList(lines, top, end)) return null;

  // A bullet, a quotation and a prompt with two lines of input have this shape too, so the mark alone may not do.
  const isClear = mayBeLeftOver ? lines[end + 1]?.cursor === 0 || y > top : standsOut || !mark.startsWith(">");
  if (!((points(mark) && isClear) || isRadio || isNumbered || isIntroduced)) return null;
  if (!points(mark) && !isRadio && isAmongBullets(lines, y, top, end)) return null;

  const hasMore = lines.slice(Math.max(0, top - 1), end + 2).some(({ body }) => /^[↑↓▲▼…](?: |$)/.test(body));
  return {
    kind: "arrows",
    question: questionAbove(lines, top),
    options: labels.map(({ text }) => text),
    selected: found.findIndex((option) => option.y === y),
    top,
    end,
    isAttached: isFiltered || lines.slice(Math.max(0, top - BOX_LINES), top).some(hasCaret),
    mayBeLeftOver,
    isWhole: isNumbered && found.length < PAGE_OPTIONS && !hasMore && /^\D*1\D/.test(lines[top]?.body ?? ""),
    pieces: isNumbered || isRadio ? undefined : piecesOf(lines, found, labels, highlight),
  };
}

/** Whether the mark on line `y` is one of several in its column, or heads a frame that runs down beside the rest. */
function isAmongBullets(lines: Line[], y: number, top: number, end: number): boolean {
  const line = lines[y] as Line;
  const isBullet = (other: Line): boolean =>
    other.indent === line.indent &&
    markOf(other) !== "" &&
    !isMarked(other) &&
    !HINT.test(other.body) &&
    !MORE.test(other.body);
  return (
    lines.slice(Math.max(0, top - 1), end + 2).some((other) => other !== line && isBullet(other)) ||
    lines.slice(end + 1).some((other) => other.indent === line.indent && markOf(other) === markOf(line)) ||
    lines.slice(top, end + 1).some(({ hasFrame }) => hasFrame !== line.hasFrame)
  );
}

/** The options' lines, if one of them starts in the options' column under a line that may have been wrapped. */
function piecesOf(lines: Line[], found: Option[], labels: { end: number }[], highlight: Option): Piece[] | undefined {
  let isInDoubt = false;
  const pieces = found.flatMap((option, index) =>
    lines.slice(option.y, (labels[index]?.end ?? option.y) + 1).map((line, offset): Piece => {
      const y = option.y + offset;
      const above = lines[y - 1] as Line;
      const isUnderOption = offset > 0 || labels[index - 1]?.end === y - 1;
      const start = offset > 0 ? line.indent : option.x;
      const label = { ...line, body: line.text.slice(start) };
      const mayRunOn = isUnderOption && runsOn({ ...above, room: above.room - MARGIN_CELLS }, label);
      isInDoubt ||= mayRunOn && start === highlight.x;
      const joint = mayRunOn ? joined("", above, label).slice(0, -label.body.length) : undefined;
      return { text: beforeRemark(line, start) ?? label.body, joint, isHighlighted: y === highlight.y };
    }),
  );
  return isInDoubt ? pieces : undefined;
}

/** Options that count up through the highlighted one, with whatever lies between them. */
function numbered(lines: Line[], highlight: Option): Option[] {
  const from = Number(lines[highlight.y]?.text.slice(highlight.x).match(NUMBER)?.[1]);
  const walk = (step: number): Option[] => {
    const found: Option[] = [];
    for (let y = highlight.y + step, gap = 0; lines[y] && gap <= MAX_GAP_LINES; y += step, gap++) {
      const { body, indent } = lines[y] as Line;
      const x = indent + (body.match(MORE)?.[0].length ?? 0);
      const number = Number(body.slice(x - indent).match(NUMBER)?.[1]);
      if (number !== from + step * (found.length + 1) || Math.abs(x - highlight.x) > 1) continue;
      found.push({ y, x });
      gap = -1;
    }
    return found;
  };
  return [...walk(-1).reverse(), highlight, ...walk(1)];
}

/** An option's text, without its number or a faint remark after it, and the line on which it ends. */
function labelOf(lines: Line[], { y, x }: Option, limit: number): { text: string; end: number } {
  let line = lines[y] as Line;
  const start = x + (line.text.slice(x).match(NUMBER)?.[0].length ?? 0);
  const bare = beforeRemark(line, start);
  if (bare) return { text: bare, end: y };

  const isPlain = !isFaint(line, start);
  let text = line.text.slice(start);
  let end = y;
  for (let next = lines[end + 1]; next && end + 1 < limit; next = lines[end + 1]) {
    if (!runsOn(line, next) || HINT.test(next.body) || (isPlain && isFaint(next, next.indent))) break;
    text = joined(text, line, next);
    line = next;
    end++;
  }
  return { text, end };
}
