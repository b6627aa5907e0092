import { hasCaret, standingOut } from "./highlight.ts";
import { isAsked, isMarked, type Line, type Menu, questionAbove } from "./lines.ts";

/** A question, up to the last sign that stands alone before the first option. */
const QUESTION = /^[?◆] +(.*?)(?: [^\p{L}\p{N}\s]|(?<=[?:？：])) +(?=[^?:›»]*$)/u;
/** A longer line is output, and would be slow to search. */
const MAX_CHARS = 400;
const RADIO = /^[●○] /;

/** Options side by side with slashes between them, such as `No / Yes`, on the last line of a screen with no cursor. */
export function toggle(lines: Line[]): Menu | null {
  const y = lines.findLastIndex(({ body }) => body);
  const line = lines[y];
  const slash = line?.body.includes(" / ") ? " / " : "/";
  if (!line?.body.includes(slash) || line.body.length > MAX_CHARS || hasCaret(line)) return null;
  const [lead = "", asked] = QUESTION.exec(line.body.slice(0, line.body.lastIndexOf(slash))) ?? [];
  const parts = line.body.slice(lead.length).split(slash);
  const areRadios = parts.every((part) => RADIO.test(part));
  if (!areRadios && (isMarked(line) ? !asked : !isAsked(lines, y) || /^[^\p{L}\p{N}]/u.test(line.body))) return null;
  // Without blanks around the slashes, this could be a path or a hint in brackets.
  const isOption = (part: string): boolean => (slash === "/" ? !!asked && /^\p{L}+$/u.test(part) : /\p{L}/u.test(part));
  if (!parts.every(isOption)) return null;

  let x = line.indent + lead.length;
  const styles = parts.map((part) => {
    const style = line.styles[x] ?? "";
    x += part.length + slash.length;
    return style;
  });
  const selected = areRadios ? parts.findIndex((part) => part.startsWith("●")) : (standingOut(styles) ?? -1);
  if (selected === -1) return null;
  const options = parts.map((part) => part.replace(RADIO, ""));
  const question = asked ?? questionAbove(lines, y);
  return { kind: "arrows", isRow: true, question, options, selected, top: asked ? y + 1 : y, end: y };
}
