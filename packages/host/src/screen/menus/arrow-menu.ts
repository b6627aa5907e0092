import { aligned, HINT, isWide, MORE, type Option } from "./aligned-options.ts";
import { beforeRemark, INVERSE, isFaint, joined, type Line, type Menu, questionAbove, runsOn } from "./lines.ts";

const POINTER = /^(?:[❯›>▸▶►➤➜→»]|->|=>)(?: +|$)|^❯/;
const RADIO_ON = /^(?:[●◉]|\([*•]\)) +/;
const IN_ROW = /^(?:● [^/]+ \/ ○|○ [^/]+ \/ ●) /;
const NUMBER = /^(\d{1,3})[.)] +/;
/** A list of tick boxes is not treated as a menu, because Enter confirms what is ticked and not what is highlighted. */
const TICK_BOX = /^(?:[◯◉◻◼☐☑☒⬡⬢]|\[[ xX*✓✔]\]) /;
/** Other things that are drawn with a pointer: lines of source code, and tasks with a spinner or a result. */
const NOT_A_CHOICE = /^(?:\d+ \||[\u2800-\u28ff✔✖] )/;
/** Hints, a description and a status line may follow a live menu. More than that is later output. */
const MAX_LINES_BELOW = 6;
/** How far above its list a text box may have its cursor. */
const BOX_LINES = 3;
/** Lines of description and space between two numbered options. */
const MAX_GAP_LINES = 8;

/** Finds a menu by its pointer. Only the lowest pointer on the screen counts, since any above it are from old menus. */
export function arrowMenu(lines: Line[], isCursorShown: boolean, isAlternate: boolean): Menu | null {
  const y = lines.map(({ body }) => POINTER.test(body) || RADIO_ON.test(body) || IN_ROW.test(body)).lastIndexOf(true);
  const line = lines[y];
  if (!line) return null;
  if (IN_ROW.test(line.body)) return isCursorShown ? null : inRow(lines, y);
  const isRadio = RADIO_ON.test(line.body);
  const x = line.indent + (line.body.match(isRadio ? RADIO_ON : POINTER)?.[0].length ?? 0);
  const label = line.text.slice(x);
  if (label === "" || TICK_BOX.test(label)) return null;

  const isTight = line.text[x - 1] !== " ";
  if (isTight && !isWide(lines, y)) return null;

  const highlight = { y, x };
  const isNumbered = NUMBER.test(label);
  const found = isNumbered ? numbered(lines, highlight) : aligned(lines, highlight, isTight ? x + 1 : x, isRadio);
  const top = found[0]?.y ?? y;
  const labels = found.map((option, index) => labelOf(lines, option, found[index + 1]?.y ?? lines.length));
  const end = labels.at(-1)?.end ?? y;
  if (found.length < 2 || lines.slice(end + 1).filter(({ body }) => body).length > MAX_LINES_BELOW) return null;
  // A numbered option may be a place to type. A text box looks alike, but always has its pointer on its first line.
  const ownLines = lines.slice(y, found.find((option) => option.y > y)?.y ?? end + 1);
  const isField = isNumbered && y > top && ownLines.some((each) => hasCaret(each) || each.cursor !== undefined);
  if ((!isField && lines.slice(top).some(hasCaret)) || labels.some(({ text }) => NOT_A_CHOICE.test(text))) return null;

  const question = questionAbove(lines, top);
  const styleOf = (option: Option): string | undefined => lines[option.y]?.styles[option.x];
  const standsOut = line.styles[line.indent] !== "" || found.some((option) => styleOf(option) !== styleOf(highlight));
  if (isCursorShown && !isField) {
    // A visible cursor shows where typing goes. A menu has one only on its question, where typing filters the options.
    const isOnQuestion = lines[top - 1]?.cursor !== undefined;
    if (!isOnQuestion || !standsOut || isAlternate) return null;
  } else if (line.body.startsWith(">") && !standsOut && !isNumbered) {
    // Quoted text has this shape too.
    if (!/^\? |[?:]$/.test(lines[top - 1]?.body ?? "")) return null;
  }
  const selected = found.findIndex((option) => option.y === y);
  const isAttached = (isCursorShown && !isField) || lines.slice(Math.max(0, top - BOX_LINES), top).some(hasCaret);
  return { kind: "arrows", question, options: labels.map(({ text }) => text), selected, top, end, isAttached };
}

/** Two radio buttons side by side, as for a yes or no. */
function inRow(lines: Line[], y: number): Menu | null {
  if (lines.slice(y + 1).some(({ body }) => body)) return null;
  const { body } = lines[y] as Line;
  const options = body.slice(2).split(/ \/ [●○] /);
  return {
    kind: "arrows",
    question: questionAbove(lines, y),
    options,
    selected: body.startsWith("●") ? 0 : 1,
    top: y,
    end: y,
  };
}

/** A text box that hides the real cursor draws its own, as one inverse cell. */
function hasCaret({ styles }: Line): boolean {
  return styles.filter((style) => style.includes(INVERSE)).length === 1;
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
