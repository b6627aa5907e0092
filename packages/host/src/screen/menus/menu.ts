import type { Prompt } from "@pstdio/contract";
import { arrowMenu } from "./arrow-menu.ts";
import { buttonRow, colouredList } from "./coloured-menus.ts";
import { dialogAbove, linesOf, type Menu, type Picture } from "./lines.ts";
import { numberMenu } from "./number-menu.ts";
import { yesNoMenu } from "./yes-no.ts";

/**
 * A menu with the `text` of its dialog. `context` is all of the screen down to the menu's end, which tells two askings
 * of the same question apart.
 */
export type ShownMenu = Menu & { context: string; text: string; truncated?: boolean };

/** A menu as the API gives it. */
export const asPrompt = ({ question, options, selected, text, truncated }: ShownMenu): Prompt => ({
  question,
  options,
  selected,
  text,
  ...(truncated && { truncated }),
});

/** The menu that a screen is asking the user to choose from, recognised by its shape alone. */
export function menuOn(picture: Picture): ShownMenu | null {
  const lines = linesOf(picture);
  const { isShown } = picture.cursor;
  const menu =
    (isShown && ((!picture.isAlternate && numberMenu(lines)) || yesNoMenu(lines))) ||
    arrowMenu(lines, isShown, picture.isAlternate) ||
    buttonRow(lines, isShown) ||
    (!isShown && colouredList(lines));
  if (!menu) return null;
  const shown = lines.slice(0, menu.end + 1).map(({ text }) => text);
  return { ...menu, context: shown.join("\n"), text: dialogAbove(lines, menu.top) };
}
