import type { Extractor, TurnText } from "./extractor.ts";
import { searchableLine, withoutPrompt } from "./new-lines.ts";

export type Earlier = Pick<TurnText, "text" | "truncated">;

/**
 * The text from one of a shell's marks to the next, after the `earlier` text of the turn. All that follows the start of
 * a command is its output. What follows its end is a prompt, which can only be searched. A plain POSIX shell marks no
 * start, so there the output begins on the line after an Enter.
 */
export function shellText(since: "start" | "end" | "enter", earlier: Earlier): Extractor {
  return (now) => ({
    text: earlier.text + (since === "end" ? [] : withoutPrompt(now, []).slice(since === "enter" ? 1 : 0)).join("\n"),
    searchable: earlier.text + now.lines.map((_, at) => searchableLine(now, at)).join("\n"),
    mayRepeatInput: false,
    truncated: earlier.truncated || (since !== "end" && now.isCut),
  });
}
