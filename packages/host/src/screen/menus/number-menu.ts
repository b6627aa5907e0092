import { joined, type Line, type Menu, questionAbove, runsOn } from "./lines.ts";

/** An option's number, at the start of a line or of a further column. */
const ITEM = /(?<=^| {2})[[(]?(\d{1,3})[.):\]] +(?=\S)/g;
const ASKS_FOR_CHOICE = /#\?|\b(?:choose|choice|select|selection|pick|option|number|which|answer)\b|\b[01] ?- ?\d/i;
const ENDS_AS_PROMPT = /[\p{L}\p{N}#)\]] ?[?:>]$/u;

interface Item {
  number: number;
  text: string;
  style: string | undefined;
}

/** A numbered list with the cursor waiting for a number, on a prompt below it or on the question above it. */
export function numberMenu(lines: Line[]): Menu | null {
  const y = lines.findIndex(({ cursor }) => cursor !== undefined);
  const line = lines[y];
  if (line?.cursor === undefined || line.cursor < line.text.length) return null;
  const typed = line.cursor === line.text.length ? (line.body.match(/(?<= )\d{1,3}$/)?.[0] ?? "") : "";
  const prompt = line.body.slice(0, line.body.length - typed.length).trimEnd();
  const last = lastText(lines, lines.length);

  if (last > y) {
    if (!prompt.startsWith("? ")) return null;
    let end = y;
    while (lines[end + 1]?.body && !lines[end + 1]?.body.startsWith(">")) end++;
    const list = listEndingAt(lines, end);
    return list?.top === y + 1 ? menuOf(list, prompt.slice(2), typed, end) : null;
  }

  if (!ENDS_AS_PROMPT.test(prompt) && prompt !== "#?") return null;
  // A loop such as Bash's `select` asks again without repeating its list, so also look above the first time that it
  // asked.
  for (const asked of [
    y,
    lines
      .slice(0, y)
      .map(({ body }) => body.startsWith(prompt))
      .indexOf(true),
  ]) {
    if (asked < 0 || (asked < y && !isOneLoop(lines.slice(asked, y), prompt))) continue;
    const list = listEndingAt(lines, lastText(lines, asked));
    if (!list) continue;
    const heading = questionAbove(lines, list.top);
    if (!ASKS_FOR_CHOICE.test(prompt) && !(prompt.endsWith("?") && ASKS_FOR_CHOICE.test(heading))) return null;
    return menuOf(list, prompt === "#?" && heading ? heading : prompt, typed, y);
  }
  return null;
}

/** Whether these lines hold no other numbered list, to which the prompt might belong instead. */
function isOneLoop(since: Line[], prompt: string): boolean {
  return since.every(({ body }) => body.startsWith(prompt) || body.search(ITEM) !== 0);
}

function lastText(lines: Line[], before: number): number {
  let y = before - 1;
  while (y >= 0 && !lines[y]?.body) y--;
  return y;
}

/** Reads upwards to the first option. The numbers must be complete, in whatever order columns put them. */
function listEndingAt(lines: Line[], end: number): { top: number; items: Item[] } | null {
  const items: Item[] = [];
  for (let y = end, below = end; y >= 0; y--) {
    const line = lines[y] as Line;
    const row = itemsOf(line);
    if (row.length === 0) {
      const above = lines[y - 1];
      if (line.body && line.indent < 2 && !(above && runsOn(above, line))) return null;
      continue;
    }
    const final = row.at(-1) as Item;
    for (let at = y; at < below && runsOn(lines[at] as Line, lines[at + 1] as Line); at++) {
      final.text = joined(final.text, lines[at] as Line, lines[at + 1] as Line);
    }
    below = y - 1;
    items.push(...row);
    const first = (row[0] as Item).number;
    if (first > 1 || (first === 1 && itemsOf(lines[y - 1])[0]?.number === 0)) continue;
    items.sort((one, other) => one.number - other.number);
    return items.length > 1 && items.every(({ number }, index) => number === first + index) ? { top: y, items } : null;
  }
  return null;
}

function itemsOf(line: Line | undefined): Item[] {
  const marks = [...(line?.body.matchAll(ITEM) ?? [])];
  if (!line || marks[0]?.index !== 0) return [];
  return marks.map((mark, index) => {
    const start = mark.index + mark[0].length;
    const text = line.body.slice(start, marks[index + 1]?.index).trimEnd();
    return { number: Number(mark[1]), text, style: line.styles[line.indent + start] };
  });
}

function menuOf({ top, items }: { top: number; items: Item[] }, question: string, typed: string, end: number): Menu {
  const styled = items.flatMap(({ style }, index) => (style ? [index] : []));
  const first = (items[0] as Item).number;
  const entered = typed && items[Number(typed) - first] ? Number(typed) - first : null;
  const selected = styled.length === 1 ? (styled[0] as number) : entered;
  const answers = items.map(({ number }) => String(number));
  return { kind: "typed", question, options: items.map(({ text }) => text), selected, answers, typed, top, end };
}
