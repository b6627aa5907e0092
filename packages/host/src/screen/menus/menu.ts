import type { Prompt } from "@pstdio/contract";
import type { Steps } from "../steps.ts";
import { arrowMenu } from "./arrow-menu.ts";
import { buttonRow, colouredList } from "./coloured-menus.ts";
import { letterMenu } from "./letter-menu.ts";
import { dialogAbove, linesOf, type Menu, type Picture } from "./lines.ts";
import { numberMenu } from "./number-menu.ts";
import { tickBoxes } from "./tick-boxes.ts";
import { toggle } from "./toggle.ts";

/**
 * A menu with the `text` of its dialog. `context` is all of the screen down to the menu's end, which tells two askings
 * of the same question apart.
 */
export type ShownMenu = Menu & { context: string; text: string; truncated: boolean };

/** A menu as the API gives it. */
export const asPrompt = ({ question, options, selected, text, checked, truncated }: ShownMenu): Prompt => ({
  question,
  options,
  selected,
  text,
  ...(checked && { checked }),
  ...(truncated && { truncated }),
});

/** The menu that a screen is asking the user to choose from, recognised by its shape alone. */
export function* menuOn(picture: Picture): Steps<ShownMenu | null> {
  const lines = yield* linesOf(picture);
  yield;
  const { isShown } = picture.cursor;
  const menu =
    letterMenu(lines, isShown) ||
    (isShown ? !picture.isAlternate && numberMenu(lines) : toggle(lines)) ||
    tickBoxes(lines, isShown) ||
    arrowMenu(lines, isShown, picture.isAlternate) ||
    colouredList(lines, isShown) ||
    buttonRow(lines, isShown);
  // A text box of several lines looks like a list with a cursor, but only the box asks for bracketed paste.
  // A program that hid the cursor for its menu shows it again as it leaves.
  if (!menu || (menu.mayBeLeftOver && (picture.hasBracketedPaste || picture.isCursorRestored))) return null;
  const shown = lines.slice(0, menu.end + 1).map(({ text }) => text);
  const { text, reachesTop } = dialogAbove(lines, menu.top);
  // A program that draws the whole screen does not scroll, but a box with no top shows that it has run out of room.
  const isCut = picture.hasScrolled || /^ *[│┃║].*\S.*[│┃║] *$/.test(picture.rows[0]?.text ?? "");
  return { ...menu, context: shown.join("\n"), text, truncated: reachesTop && isCut };
}
