// Every text here is a piece of the screen. What was typed only decides which piece, if any, is its echo.
import type { InputEcho } from "../screen/input-watch.ts";

export const MAX_TEXT_CHARS = 1000;
/** Anything shorter could turn up away from the cursor by chance. */
const TELLING_CHARS = 3;
/** Programs indent, wrap and frame what they echo. */
const LAYOUT = /[\s│┃║]/g;
/** What may follow an echo: a cursor that the program draws itself, and then a frame, the line's end or a wide gap. */
const AFTER_ECHO = /^[█▌▏_]?(?:[ │┃║]*(?:\n|$)| {2})/;
const MASKS = /^[\s*•●∙·▪#]*$/;

export interface Typed {
  text: string;
  /** Whether keys such as arrows or Tab may have made the line differ from `text`. */
  isEdited: boolean;
}

const squash = (text: string): string => text.replace(LAYOUT, "");

/** The piece of `shown` that reads as `typed`, and that is either the whole of it or the end of one of its lines. */
function echoIn(shown: string, typed: string, place: "whole" | "line end"): string | undefined {
  const wanted = squash(typed.slice(0, MAX_TEXT_CHARS));
  const all = squash(shown);
  const at = place === "whole" ? (all.startsWith(wanted) ? 0 : -1) : all.lastIndexOf(wanted);
  if (wanted === "" || at === -1) return undefined;
  // Count back from the end, where the echo usually is.
  let [from, to] = [shown.length, shown.length];
  for (let left = all.length; left > at; ) {
    if (squash(shown.charAt(--from)) === "") continue;
    if (left-- === at + wanted.length) to = from + 1;
  }
  const reachesEnd = typed.length > MAX_TEXT_CHARS || AFTER_ECHO.test(shown.slice(to));
  const isApart = place === "whole" || !/[\p{L}\p{N}]/u.test(shown.charAt(from - 1));
  if (!reachesEnd || !isApart) return undefined;
  return joinRows(shown.slice(from, to).split("\n"), typed);
}

/** A program that wraps a line itself leaves no sign of whether a row ended at a line's end, at a blank or in a word. */
function joinRows([first = "", ...rest]: string[], typed: string): string {
  const gaps = rest.length > 0 ? typed.split(/[^\s│┃║]/) : [];
  let text = first;
  for (const row of rest) {
    const gap = gaps[squash(text).length] ?? "";
    const [before, after] = [text.replace(/[ │┃║]+$/, ""), row.replace(/^ *[│┃║] */, "")];
    text = gap.includes("\n") ? `${before}\n${after}` : before + (gap && " ") + after.trimStart();
  }
  return text;
}

/** The piece of `above`, the text before a shell's mark, that reads as `typed` and reaches its last line. */
export function commandIn(above: string, typed: string): string | undefined {
  const wanted = squash(typed.slice(0, MAX_TEXT_CHARS));
  const end = squash(above).lastIndexOf(wanted) + wanted.length;
  const isLast = end > squash(above.slice(0, above.lastIndexOf("\n") + 1)).length;
  return isLast || typed.length > MAX_TEXT_CHARS
    ? echoIn(above, typed, "line end")?.slice(0, MAX_TEXT_CHARS)
    : undefined;
}

/** What the screen showed of some input, or `undefined` if that was hidden or masked. */
export function shownText(echo: InputEcho, { text, isEdited }: Typed, isCommand: boolean): string | undefined {
  function exactly(typed: string): string | undefined {
    // A program's answer lands where a hidden password's echo would be, so a match there could give the password away.
    const lines = echo.isSecret ? [echo.passed] : [echo.passed, ...echo.fromStart];
    const atStart = lines.map((line) => echoIn(line, typed, "whole")).find(Boolean);
    const mayBeElsewhere = typed.length >= TELLING_CHARS && !echo.isSecret;
    return atStart ?? (mayBeElsewhere ? echoIn(echo.appeared, typed, "line end") : undefined);
  }

  /** The line as the program's editor left it, without a prompt on its right. */
  function edited(): string | undefined {
    const line = (echo.fromStart[1] ?? echo.fromStart[0] ?? "").replace(/ {4,}.*/, "").trim();
    if (isCommand) return line;
    const mayBeMasked =
      echo.isSecret || /(\S)\1\1|[*•●]{2}/.test(line) || new Set(line.match(/[\p{L}\p{N}]/gu)).size < 2;
    return mayBeMasked || echo.isAlternate ? undefined : line;
  }

  /** In an editor, the first keys of a burst are often commands, and the rest is text. */
  function inserted(): string | undefined {
    const passed = echo.passed.trim();
    return echo.isAlternate && new Set(passed).size > 1 && text.trimEnd().endsWith(passed) ? passed : undefined;
  }

  const [firstLine = ""] = text.split("\n", 1);
  const shown = (isEdited && edited()) || exactly(text) || (firstLine !== text && exactly(firstLine)) || inserted();
  return shown && !MASKS.test(shown) ? shown.slice(0, MAX_TEXT_CHARS) : undefined;
}
