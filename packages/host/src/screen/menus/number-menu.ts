import { SECRET } from "../input-place.ts";
import { ASKS_FOR_CHOICE, joined, type Line, type Menu, questionAbove, runsOn } from "./lines.ts";

/** An option's number or letter, at the start of a line or of a further column. */
const ITEM = /(?<=^| {2})[[(]?(\d{1,3}(?=[.):\]])|\p{L}(?=[)\]]))[.):\]] +(?=\S)/gu;
const ASKS_FOR_KEY = /#\?|\b(?:choice|selection|option|number|which|answer)\b|\b[01] ?- ?\d/i;
const ENDS_AS_PROMPT = /[\p{L}\p{M}\p{N}#)\]] ?[?:>？：]$/u;
/** A label of words alone. With `>`, a single word is more likely the prompt of a REPL. */
const LABEL = /^[\p{L}\p{M}' ]+(?:[([]\d+[)\]] ?)?[:：]$|^\p{L}+(?: \p{L}+)+ ?>$/u;

interface Item {
  key: string;
  text: string;
  style: string | undefined;
}

/** A list of numbers or letters with the cursor waiting for one, on a prompt below it or on the question above it. */
export function numberMenu(lines: Line[]): Menu | null {
  const y = lines.findIndex(({ cursor }) => cursor !== undefined);
  const line = lines[y];
  if (line?.cursor === undefined || line.cursor < line.text.length) return null;
  const typed =
    line.cursor === line.text.length ? (line.body.match(/(?<= )\d{1,3}$|(?<=[?:>] )\p{L}$/u)?.[0] ?? "") : "";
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
    const asks = (text: string): boolean => ASKS_FOR_KEY.test(text) || ASKS_FOR_CHOICE.test(text);
    // Numbered sentences are instructions, and the label under them asks for something else.
    const isLabelled = LABEL.test(prompt) && !SECRET.test(prompt) && !list.items.some(({ text }) => /[.!]$/.test(text));
    if (!isLabelled && !asks(prompt) && !(prompt.endsWith("?") && asks(heading))) return null;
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
    items.unshift(...row);
    const first = Number((row[0] as Item).key);
    const above = itemsOf(lines[y - 1])[0];
    if (first > 1 || (first === 1 && above?.key === "0") || (Number.isNaN(first) && above)) continue;
    const isNumber = ({ key }: Item): boolean => /\d/.test(key);
    const numbers = items.filter(isNumber).sort((one, other) => Number(one.key) - Number(other.key));
    const isComplete = numbers.every(({ key }, index) => Number(key) === first + index);
    const isClear = items.length > 1 && new Set(items.map(({ key }) => key)).size === items.length;
    return isComplete && isClear ? { top: y, items: [...numbers, ...items.filter((item) => !isNumber(item))] } : null;
  }
  return null;
}

function itemsOf(line: Line | undefined): Item[] {
  const marks = [...(line?.body.matchAll(ITEM) ?? [])];
  if (!line || marks[0]?.index !== 0) return [];
  return marks.map((mark, index) => {
    const start = mark.index + mark[0].length;
    const text = line.body.slice(start, marks[index + 1]?.index).trimEnd();
    return { key: mark[1] as string, text, style: line.styles[line.indent + start] };
  });
}

function menuOf({ top, items }: { top: number; items: Item[] }, question: string, typed: string, end: number): Menu {
  const styled = items.flatMap(({ style }, index) => (style ? [index] : []));
  const answers = items.map(({ key }) => key);
  const entered = answers.includes(typed) ? answers.indexOf(typed) : null;
  const selected = styled.length === 1 ? (styled[0] as number) : entered;
  return { kind: "typed", question, options: items.map(({ text }) => text), selected, answers, typed, top, end };
}
