// What every kind of list has in common: which entry stands out, and whether the list is still waiting for keys.
import { HINT } from "./aligned-options.ts";
import { FAINT, INVERSE, type Line } from "./lines.ts";

/** Hints, a description and a status line may follow a live menu. More than that is later output. */
export const MAX_LINES_BELOW = 6;

export const linesBelow = (lines: Line[], end: number): Line[] => lines.slice(end + 1).filter(({ body }) => body);

/**
 * A cell's background. An inverse cell's whole style stands for it, since its background comes from the text's colour.
 */
export const backgroundOf = (style = ""): string => (style.includes(INVERSE) ? style : (style.split(",")[1] ?? "-1"));

/** The index of the one style that stands out from the others. `ground` is the style of the space around them. */
export function standingOut(styles: string[], ground = ""): number | undefined {
  const weightOf = (style: string): number => {
    if (backgroundOf(style) !== backgroundOf(ground)) return 3;
    if (style.startsWith(FAINT)) return 0;
    return style === "" || style === ground ? 1 : 2;
  };
  const most = Math.max(...styles.map(weightOf));
  const heaviest = styles.filter((style) => weightOf(style) === most);
  const alone = heaviest.filter((style) => heaviest.indexOf(style) === heaviest.lastIndexOf(style));
  return alone.length === 1 && new Set(heaviest).size <= 2 ? styles.indexOf(alone[0] as string) : undefined;
}

/** A text box that hides the real cursor draws its own, as one inverse cell. */
export function hasCaret({ styles }: Line): boolean {
  return styles.filter((style) => style.includes(INVERSE)).length === 1;
}

/** Whether a visible cursor is only where the drawing of a list has left it, and not at a place to type. */
export function restsByList(lines: Line[], top: number, end: number): boolean {
  const y = lines.findIndex(({ cursor }) => cursor !== undefined);
  const { body, cursor } = lines[y] as Line;
  return y >= top && (y <= end || cursor === 0 || HINT.test(body)) && (y > end || linesBelow(lines, end).length <= 1);
}
