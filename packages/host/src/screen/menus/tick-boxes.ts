import { HINT } from "./aligned-options.ts";
import { isOverButtons } from "./coloured-menus.ts";
import { hasCaret, linesBelow, MAX_LINES_BELOW, restsByList, standingOut } from "./highlight.ts";
import {
  beforeRemark,
  EMPTY_BOX,
  isAsked,
  isFaint,
  joined,
  type Line,
  type Menu,
  questionAbove,
  runsOn,
  TICKED_BOX,
  withoutPadding,
} from "./lines.ts";

const TICK = /[✔✓√]/;
/** These are boxes only in a list that has a pointer too. Otherwise the full one is the pointer. */
const CIRCLE = /[○●]/;
/** A box and the space after it, perhaps behind a pointer or an arrow that shows that the list scrolls. */
const BOX = new RegExp(
  `^(?:[↑↓] *|([^\\p{L}\\p{N}\\s]{1,2}?) *)??(${EMPTY_BOX.source}|${TICKED_BOX.source}|${TICK.source}|${CIRCLE.source}) +(?:[↑↓] +)?(?=\\S)`,
  "u",
);
/** Lines of description, and headings of groups, between two boxes. */
const MAX_GAP_LINES = 4;

interface Box {
  y: number;
  line: Line;
  /** The index of the box's middle cell in its line. `start` is that of its label. */
  x: number;
  start: number;
  hasPointer: boolean;
  isTicked: boolean;
}

function boxOn(line: Line, y: number): Box[] {
  const [whole, pointer, box] = BOX.exec(line.body) ?? [];
  if (!whole || !box) return [];
  const x = line.indent + whole.lastIndexOf(box) + (box.length >> 1);
  // Some lists have no empty box, and draw a faint tick in its place.
  const isTicked = TICKED_BOX.test(box) || box === "●" || (TICK.test(box) && !isFaint(line, x));
  return [{ y, line, x, start: line.indent + whole.length, hasPointer: !!pointer, isTicked }];
}

/** A list of tick boxes. Space changes the highlighted one, and Enter confirms them all. */
export function tickBoxes(lines: Line[], isCursorShown: boolean): Menu | null {
  const boxes: Box[] = [];
  for (const box of lines.flatMap(boxOn).reverse()) {
    const below = boxes[0];
    const isApart = below && (box.x !== below.x || below.y - box.y > MAX_GAP_LINES + 1);
    // A question between two boxes begins a new list. The line above it may be an earlier answer, with a tick.
    if (isApart || (below && lines.slice(box.y + 1, below.y).some(({ body }) => body.startsWith("? ")))) break;
    boxes.unshift(box);
  }
  const [first, last] = [boxes[0], boxes.at(-1)];
  if (!first || !last || first === last) return null;
  const labels = boxes.map((box, index) => labelOf(lines, box, boxes[index + 1]?.y ?? lines.length));
  const [top, end] = [first.y, labels.at(-1)?.end ?? last.y];
  if (linesBelow(lines, end).length > MAX_LINES_BELOW || lines.slice(top).some(hasCaret)) return null;

  const pointed = boxes.flatMap(({ hasPointer }, index) => (hasPointer ? [index] : []));
  if (pointed.length === 0 && CIRCLE.test(first.line.body)) return null;
  const isInDialog = isOverButtons(lines, end, isCursorShown);
  // A list of tasks has boxes too, but no question.
  if (pointed.length > 1 || !(isInDialog || isAsked(lines, top) || (pointed.length === 1 && !isCursorShown)))
    return null;
  const mayBeLeftOver = isCursorShown && !isInDialog;
  if (mayBeLeftOver && !restsByList(lines, top, end)) return null;

  const ground = lines[top - 1]?.styles[first.x];
  const stylesAt = (at: "x" | "start"): string[] => boxes.map((box) => box.line.styles[box[at]] ?? "");
  // In a dialog, a box's colour shows the highlight. Elsewhere it shows the tick.
  const byBox = (): number => standingOut(stylesAt("x"), ground) ?? boxes.findIndex(({ line, x }) => line.cursor === x);
  const selected = pointed[0] ?? standingOut(stylesAt("start"), ground) ?? (isInDialog ? byBox() : -1);
  if (selected === -1) return null;
  return {
    kind: "arrows",
    question: questionAbove(lines, top),
    options: labels.map(({ text }) => text),
    selected,
    checked: boxes.flatMap(({ isTicked }, index) => (isTicked ? [index] : [])),
    top,
    end,
    mayBeLeftOver,
  };
}

function labelOf(lines: Line[], { y, line, start }: Box, limit: number): { text: string; end: number } {
  const bare = beforeRemark(line, start);
  let text = bare ?? line.text.slice(start);
  let end = y;
  for (; !bare && end + 1 < limit; end++) {
    const [above, next] = [lines[end] as Line, lines[end + 1] as Line];
    if (!runsOn(above, next) || next.isEdge || HINT.test(next.body)) break;
    text = joined(text, above, next);
  }
  return { text: withoutPadding(text), end };
}
