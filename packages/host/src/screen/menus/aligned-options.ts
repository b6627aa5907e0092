import { isFaint, type Line, runsOn } from "./lines.ts";

export const RADIO_OFF = /^(?:[○◯]|\( \)) +/;
export const MORE = /^[↑↓] +/;
export const HINT = /^\((?=.*\)$).*(?:arrow|more)|^[↑↓]{2}|^↑\/↓|^(?:press )?(?:enter|esc) to /i;

export interface Option {
  y: number;
  /** Where its label starts. */
  x: number;
}

type Kind = "option" | "squeezed option" | "between" | "outside";

/** Whether a line's text needed all of its width. */
export function isWide(lines: Line[], y: number): boolean {
  const [line, next] = [lines[y] as Line, lines[y + 1]];
  return line.room <= 1 || (next !== undefined && runsOn(line, next));
}

/** The options around the highlight whose labels start in column `x`, with no empty line between them. */
export function aligned(lines: Line[], highlight: Option, x: number, isRadio: boolean): Option[] {
  const kinds = kindsOf(lines, highlight, x, isRadio);
  const top = kinds.lastIndexOf("outside", highlight.y) + 1;
  const end = [...kinds, "outside"].indexOf("outside", highlight.y);
  const found = kinds.slice(top, end).flatMap((kind, index) => {
    if (top + index === highlight.y) return [highlight];
    return kind === "between" ? [] : [{ y: top + index, x: kind === "option" ? x : x - 1 }];
  });
  // Faint lines between plain options are descriptions. But some menus draw all options faint except the highlighted
  // one.
  const plain = found.filter((option) => option === highlight || !isFaint(lines[option.y] as Line, option.x));
  return plain.length > 1 && !isRadio ? plain : found;
}

/**
 * Decides which lines are options. A flexbox layout, as in Ink, moves a label that is too long one column to the left
 * and wraps it there, which is a "squeezed option".
 */
function kindsOf(lines: Line[], highlight: Option, x: number, isRadio: boolean): Kind[] {
  let isInSqueezed = false;
  const kindOf = (line: Line, y: number): Kind => {
    if (y === highlight.y) return highlight.x < x ? "squeezed option" : "option";
    const above = lines[y - 1];
    const isOnlyCarriedSpace = isInSqueezed && !line.body && above?.room === 0;
    if (line.isDivider || isOnlyCarriedSpace) return "between";
    if (!line.body || HINT.test(line.body)) return "outside";
    const mark = line.body.match(isRadio ? RADIO_OFF : MORE)?.[0].length ?? 0;
    if (mark > 0 && line.indent + mark === x) return "option";
    if (above && runsOn(above, line) && continues(above, line, x, isInSqueezed)) return "between";
    if (line.indent > x || /^- .*\(disabled\)$/.test(line.body)) return "between";
    if (line.indent === x - 1) {
      const isCutOff = above?.body.startsWith("? ");
      return isWide(lines, y) && !isRadio && !isCutOff ? "squeezed option" : "between";
    }
    return line.indent === x && !isRadio ? "option" : "outside";
  };
  return lines.map((line, y) => {
    const kind = kindOf(line, y);
    if (kind !== "between") isInSqueezed = kind === "squeezed option";
    return kind;
  });
}

/** Whether `line` continues the nearly full line above it, and is not the next option. */
function continues(above: Line, line: Line, x: number, isInSqueezed: boolean): boolean {
  if (line.indent !== x && line.indent !== x - 1) return true;
  const style = line.styles[line.indent];
  const isSameStyle = above.styles[above.text.length - 1] === style;
  // The space that did not fit on a full line starts the next one.
  const hasCarriedSpace = above.room <= 0 && above.body.includes(" ");
  if (isInSqueezed) return isSameStyle && line.indent === (hasCarriedSpace ? x : x - 1);
  if (line.indent === x - 1) return above.room <= 0;
  return isSameStyle && above.indent >= x - 2 && (style !== "" || !/^\p{Lu}/u.test(line.body));
}
