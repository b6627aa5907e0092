import { HINT } from "./aligned-options.ts";
import { INVERSE, type Line, type Menu, questionAbove } from "./lines.ts";

// Menus with no pointer, whose highlight shows only in its colours. Plenty of other output is coloured too, so these
// count only under a question.

const BRACKETED = /(?:<|\[) *(\p{L}[^<>[\]]{0,28}?) *(?:>|\])/gu;
const SPACED = /\p{L}\S*(?: \S+){0,3}/gu;
/** Whatever comes after a wider gap than this, such as a list of shortcuts, is no button. */
const MAX_BUTTON_GAP = 6;
const SHORTCUT = /^(?:(?:ctrl|alt|shift)\+|(?:enter|esc|tab) )/;
const BUTTON_WORD = /^(?:yes|no|ok|okay|cancel|allow|deny|reject|accept|confirm|continue|abort|retry)\b/i;
const ASKS_FOR_CHOICE = /\?$|\b(?:choose|select|pick)\b/i;
/** Hints and a status line may follow a live menu. More than that is later output. */
const MAX_LINES_BELOW = 4;

/**
 * A cell's background. An inverse cell's whole style stands for it, since its background comes from the text's colour.
 */
function backgroundOf({ styles }: Line, x: number): string {
  const style = styles[x] ?? "";
  return style.includes(INVERSE) ? style : (style.split(",")[1] ?? "-1");
}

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
    const [first, second] = buttons as [Button, Button];
    // Take the row's background from the middle of a gap, since a button may have a cell of padding in its own colour.
    const ground = backgroundOf(line, (first.end + second.start) >> 1);
    const lit = buttons.flatMap(({ x }, index) => (backgroundOf(line, x) === ground ? [] : [index]));
    const question = questionAbove(lines, y);
    const options = buttons.map(({ label }) => label);
    if (lit.length !== 1 || !question || !(question.endsWith("?") || options.some((label) => BUTTON_WORD.test(label))))
      continue;
    return { kind: "arrows", isRow: true, question, options, selected: lit[0] as number, top: y, end: y };
  }
  return null;
}

/** `start` and `end` include any brackets. `x` is the label's last cell, as the first may be coloured as a shortcut. */
type Button = { label: string; x: number; start: number; end: number };

function buttonsOn({ text, indent }: Line): Button[] {
  const matching = (pattern: RegExp): Button[] =>
    [...text.matchAll(pattern)].map(({ 0: whole, 1: label = whole, index: start }) => {
      return { label, x: start + whole.indexOf(label) + label.length - 1, start, end: start + whole.length };
    });
  const bracketed = matching(BRACKETED);
  if (bracketed.length > 1) return text.replace(BRACKETED, "").trim() === "" ? bracketed : [];
  const spaced = matching(SPACED);
  const gaps = spaced.map(({ start }, index) => start - (spaced[index - 1]?.end ?? indent));
  const past = spaced.findIndex(
    ({ label }, index) => index > 0 && ((gaps[index] as number) > MAX_BUTTON_GAP || SHORTCUT.test(label)),
  );
  const near = past === -1 ? spaced : spaced.slice(0, past);
  return gaps[0] === 0 && gaps.slice(1, near.length).every((gap) => gap >= 2) ? near : [];
}

/** Finds a list under a question, in which exactly one line has different colours. */
export function colouredList(lines: Line[]): Menu | null {
  for (const end of lastLines(lines)) {
    const { indent, body } = lines[end] as Line;
    if (HINT.test(body)) continue;
    const isOption = (line: Line | undefined): boolean =>
      line !== undefined && line.body !== "" && line.indent === indent && !/[?:]$/.test(line.body);
    let top = end + 1;
    while (isOption(lines[top - 1])) top--;
    const options = lines.slice(top, end + 1);
    const heading = (lines[top - 1]?.body || lines[top - 2]?.body) ?? "";
    if (options.length < 2 || !(ASKS_FOR_CHOICE.test(heading) || heading.endsWith(":"))) continue;

    const styles = options.map((line) => line.styles[indent] ?? "");
    const isAlone = (style: string): boolean => styles.filter((other) => other === style).length === 1;
    // With only two options, the highlighted one is the one that differs from the space around them.
    const lit = options.flatMap((line, index) => {
      const isPlain =
        options.length === 2 &&
        (styles[index] === "" || styles[index] === line.styles.at(-1)) &&
        !styles[index]?.includes(INVERSE);
      return isAlone(styles[index] as string) && !isPlain ? [index] : [];
    });
    const [selected] = lit;
    if (selected === undefined || lit.length > 1 || new Set(styles).size !== 2) continue;
    const hasBackground = new Set(options.map((line) => backgroundOf(line, indent))).size > 1;
    // A table's header is often highlighted too, but a table has columns.
    const isTable = selected === 0 && options.every((line) => line.body.includes("  "));
    if ((!hasBackground || isTable) && !ASKS_FOR_CHOICE.test(heading)) continue;
    return {
      kind: "arrows",
      question: questionAbove(lines, top),
      options: options.map((line) => line.body),
      selected,
      top,
      end,
    };
  }
  return null;
}
