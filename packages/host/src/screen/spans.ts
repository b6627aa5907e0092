import type { Span } from "@pstdio/contract";
import type { IBufferCell, Terminal } from "@xterm/headless";
import { mapRows, type Steps } from "./steps.ts";

type Style = Omit<Span, "x" | "text">;

/** Each row of the screen as runs of one style. Blanks with no style are left off the end. */
export function spansOn({ buffer: { active }, cols, rows }: Terminal): Steps<Span[][]> {
  const cell = active.getNullCell();
  return mapRows(rows, cols, (y) => {
    const line = active.getLine(active.baseY + y);
    const runs: { x: number; characters: string[]; style: Style; key: string }[] = [];
    for (let x = 0; x < cols && line?.getCell(x, cell); x++) {
      // The second half of a wide character.
      if (cell.getWidth() === 0 && !cell.getChars()) continue;
      const style = cell.isAttributeDefault() ? undefined : styleOf(cell);
      const [last, character, key] = [runs.at(-1), cell.getChars() || " ", style ? JSON.stringify(style) : "{}"];
      if (last?.key === key) last.characters.push(character);
      else runs.push({ x, characters: [character], style: style ?? {}, key });
    }
    const spans = runs.map(({ x, characters, style }): Span => ({ x, text: characters.join(""), ...style }));
    const last = spans.at(-1);
    if (last && runs.at(-1)?.key === "{}") last.text = last.text.trimEnd();
    return spans.filter(({ text }) => text !== "");
  });
}

function styleOf(cell: IBufferCell): Style {
  const colour = (value: number, isRgb: boolean): string | number =>
    isRgb ? `#${value.toString(16).padStart(6, "0")}` : value;
  return {
    ...(!cell.isFgDefault() && { fg: colour(cell.getFgColor(), cell.isFgRGB()) }),
    ...(!cell.isBgDefault() && { bg: colour(cell.getBgColor(), cell.isBgRGB()) }),
    ...(cell.isBold() ? { bold: true } : {}),
    ...(cell.isDim() ? { dim: true } : {}),
    ...(cell.isItalic() ? { italic: true } : {}),
    ...(cell.isUnderline() ? { underline: true } : {}),
    ...(cell.isInverse() ? { inverse: true } : {}),
  };
}
