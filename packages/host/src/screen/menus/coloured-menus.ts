import { HINT } from "./aligned-options.ts";
import { backgroundOf, hasCaret, restsByList, standingOut } from "./highlight.ts";
import {
  ASKS_FOR_CHOICE,
  headingOf,
  isMarked,
  type Line,
  type Menu,
  questionAbove,
  startsWithBox,
  withoutPadding,
} from "./lines.ts";

// Menus with no pointer, whose highlight shows only in its colours. Plenty of other output is coloured too, so these
// count only under a question or in a dialog.

const BRACKETED = /(?:<|\[) *(\p{L}[^<>[\]]{0,28}?) *(?:>|\])/gu;
const SPACED = /\p{L}\S*(?: \S+){0,3}/gu;
/** Whatever comes after a wider gap than this, such as a list of shortcuts, is no button. */
const MAX_BUTTON_GAP = 6;
/** A longer line is wrapped text, and searching one that fills a huge screen would hold up other screens. */
const MAX_BUTTON_ROW_CHARS = 2000;
const SHORTCUT = /^(?:(?:ctrl|alt|shift)\+|(?:enter|esc|tab) )/;
const BUTTON_WORD = /^(?:yes|no|ok|okay|cancel|allow|deny|reject|accept|confirm|continue|abort|retry)\b/i;
/** Hints and a status line may follow a live menu. More than that is later output. */
const MAX_LINES_BELOW = 4;

/** The indexes of the lines that could be a menu's last line, from the bottom up. */
function lastLines(lines: Line[]): number[] {
  return lines
    .flatMap(({ body }, y) => (body ? [y] : []))
    .reverse()
    .slice(0, MAX_LINES_BELOW + 1);
}

/** Buttons side by side, of which one has a background of its own. */
export function buttonRow(lines: Line[], isCursorShown: boolean): Menu | null {
  for (const y of lastLines(lines)) {
    const line = lines[y] as Line;
    const buttons = buttonsOn(line);
    if (buttons.length < 2 || (isCursorShown && line.cursor === undefined)) continue;
    const lit = litButtons(line, buttons);
    const question = questionAbove(lines, y);
    const options = buttons.map(({ label }) => label);
    const isInDialog = line.hasFrame && line.body.startsWith("<");
    const asks = /[?？]$/.test(question) || isInDialog || options.some((label) => BUTTON_WORD.test(label));
    if (lit.length !== 1 || !question || !asks) continue;
    return { kind: "arrows", isRow: true, question, options, selected: lit[0] as number, top: y, end: y };
  }
  return null;
}

function litButtons({ styles }: Line, buttons: Button[]): number[] {
  const [first, second] = buttons as [Button, Button | undefined];
  // Take the row's background from the middle of a gap, since a button may have a cell of padding in its own colour.
  const ground = backgroundOf(styles[second ? (first.end + second.start) >> 1 : first.end + 1]);
  return buttons.flatMap(({ x }, index) => (backgroundOf(styles[x]) === ground ? [] : [index]));
}

/** Whether the list that ends at `end` is in a dialog whose Enter accepts it: no button has the focus but the first. */
export function isOverButtons(lines: Line[], end: number, isCursorShown: boolean): boolean {
  const line = lines.slice(end + 1).find(({ body, isEdge }) => /\p{L}/u.test(body) && !isEdge);
  if (!line?.hasFrame || (isCursorShown && line.cursor === undefined)) return false;
  const buttons = bracketedOn(line);
  return buttons.length > 0 && litButtons(line, buttons).every((index) => index === 0);
}

/** `start` and `end` include any brackets. `x` is the label's last cell, as the first may be coloured as a shortcut. */
type Button = { label: string; x: number; start: number; end: number };

function matching(text: string, pattern: RegExp): Button[] {
  if (text.length > MAX_BUTTON_ROW_CHARS) return [];
  return [...text.matchAll(pattern)].map(({ 0: whole, 1: label = whole, index: start }) => {
    return { label, x: start + whole.indexOf(label) + label.length - 1, start, end: start + whole.length };
  });
}

const bracketedOn = ({ text }: Line): Button[] =>
  text.replace(BRACKETED, "").trim() === "" ? matching(text, BRACKETED) : [];

function buttonsOn(line: Line): Button[] {
  const { text, indent } = line;
  if (matching(text, BRACKETED).length > 1) return bracketedOn(line);
  const spaced = matching(text, SPACED);
  const gaps = spaced.map(({ start }, index) => start - (spaced[index - 1]?.end ?? indent));
  const past = spaced.findIndex(
    ({ label }, index) => index > 0 && ((gaps[index] as number) > MAX_BUTTON_GAP || SHORTCUT.test(label)),
  );
  const near = past === -1 ? spaced : spaced.slice(0, past);
  return gaps[0] === 0 && gaps.slice(1, near.length).every((gap) => gap >= 2) ? near : [];
}

/** Finds a list under a question or over a dialog's buttons, in which exactly one line has different colours. */
export function colouredList(lines: Line[], isCursorShown: boolean): Menu | null {
  for (const end of lastLines(lines)) {
    const { indent, body } = lines[end] as Line;
    const isInDialog = isOverButtons(lines, end, isCursorShown);
    const isOption = (line: Line | undefined): boolean =>
      !!line?.body && line.indent === indent && !line.isEdge && (isInDialog || !/[?:？：]$/.test(line.body));
    let top = end + 1;
    while (isOption(lines[top - 1]) && !isMarked(lines[top - 1])) top--;
    const rows = lines.slice(top, end + 1);
    if (rows.length < 2 || HINT.test(body)) continue;
    if (rows.some((row) => startsWithBox(row.body)) || lines.slice(top).some(hasCaret)) continue;

    const styles = rows.map((row) => row.styles[indent] ?? "");
    const selected = standingOut(
      styles,
      lines[top - 1]?.styles[isInDialog ? indent : (lines[top - 1]?.text.length ?? 0)],
    );
    if (selected === undefined || new Set(styles).size !== 2) continue;
    const hasBackground = new Set(styles.map((style) => backgroundOf(style))).size > 1;
    // A table's header is often highlighted too, but a table has columns.
    const isTable = selected === 0 && rows.every((row) => row.body.includes("  "));
    const heading = headingOf(lines, top)?.body ?? "";
    const asks = /[?？]$/.test(heading) || ASKS_FOR_CHOICE.test(heading);
    if (!asks && !(hasBackground && (isInDialog || (/[:：]$/.test(heading) && !isTable)))) continue;
    const mayBeLeftOver = isCursorShown && !isInDialog;
    if (mayBeLeftOver && !restsByList(lines, top, end)) continue;
    const options = rows.map((row) => (isInDialog ? withoutPadding(row.body) : row.body));
    return { kind: "arrows", question: questionAbove(lines, top), options, selected, top, end, mayBeLeftOver };
  }
  return null;
}
