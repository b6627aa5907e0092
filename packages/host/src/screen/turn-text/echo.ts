import { isAlikePrompt } from "../input-place.ts";
import type { TurnStart } from "./extractor.ts";

/** The longest run of signs, such as `>>>`, that may stand before an echoed line. */
const MAX_SIGNS = 8;
/** A shorter piece from the middle of the input could be there by chance. */
const LEAST_MIDDLE = 16;

/** Removes blanks and frames, since programs indent, wrap and frame what they echo. */
const squash = (text: string): string => text.replace(/[\s│┃║]+/g, "");
const lettersOf = (text: string): string => text.replace(/\P{L}/gu, "");

/**
 * Gives a function that takes the new lines in order, and tells whether each one echoes the next part of the input. With
 * a line's index it also knows the line that was typed on, which may show the input masked, scrolled or among other text.
 */
export function echoMatcher(start: TurnStart, cols: number): (line: string, index?: number) => boolean {
  const prompt = squash(start.prompt);
  const parts = start.input.split(/\r\n?|\n/).map(squash);
  let isFirst = true;

  /** A line without each thing that may be its prompt. The last is the whole line. */
  function withoutPrompts(core: string): string[] {
    const signs = Math.min(core.search(/[\p{L}\p{N}]|$/u), MAX_SIGNS);
    // A counter in the prompt may have gained a digit.
    const alike = [prompt.length, prompt.length + 1].filter((cut) => isAlikePrompt(core.slice(0, cut), prompt));
    return [...alike, ...[...Array(signs + 1).keys()].reverse()].map((cut) => core.slice(cut));
  }

  /** How much of `wanted` has been shown once one of `pieces` has. A full row may end in a mark of wrapping. */
  function shownOf(wanted: string, pieces: string[], isFullRow: boolean): number {
    if (pieces.includes(wanted)) return wanted.length;
    const rows = isFullRow ? pieces.flatMap((piece) => [piece, piece.replace(/[^\p{L}\p{N}]$/u, "")]) : [];
    const ends = rows.map((row) => {
      if (wanted.startsWith(row)) return row.length;
      return isFirst && row.length >= LEAST_MIDDLE && wanted.endsWith(row) ? wanted.length : 0;
    });
    return Math.max(0, ...ends);
  }

  function take(count: number): true {
    isFirst = false;
    parts[0] = parts[0]?.slice(count) ?? "";
    if (parts[0] === "") parts.shift();
    return true;
  }

  return (line, index = Infinity) => {
    const core = squash(line);
    const pieces = withoutPrompts(core);
    // An empty line of input is echoed as a bare prompt, such as `...`, or not at all.
    if (parts[0] === "" && !isFirst && (/^[.>:|]*$/.test(core) || isAlikePrompt(core, prompt))) return take(0);
    while (parts[0] === "") parts.shift();
    const [wanted] = parts;
    if (wanted === undefined) return false;
    if (isFirst && index <= start.cursorLine && core.includes(wanted)) return take(wanted.length);
    const shown = shownOf(wanted, pieces, line.length > cols / 2);
    if (shown > 0) return take(shown);
    if (!isFirst || index > start.cursorLine) return false;

    // An editor may show only the end of an input that is taller than the screen.
    const later = parts.findIndex((part) => part !== "" && part !== core && pieces.includes(part));
    if (later !== -1) parts.splice(0, later);
    const letters = lettersOf(prompt);
    const keepsPrompt = prompt !== "" && (letters ? lettersOf(core).startsWith(letters) : core.startsWith(prompt));
    return (later !== -1 || (index === start.cursorLine && keepsPrompt)) && take(Infinity);
  };
}
