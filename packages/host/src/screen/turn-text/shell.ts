import type { Extractor, TurnText } from "./extractor.ts";
import { searchableLine, withoutPrompt } from "./new-lines.ts";

export type Earlier = Pick<TurnText, "text" | "truncated">;

/**
 * The text from one of a shell's marks to the next, after the `earlier` text of the turn. All that follows the start of
 * a command is its output. What follows its end is a prompt, which can only be searched.
 */
export function shellText(mark: "start" | "end", earlier: Earlier): Extractor {
  return (now) => ({
    text: earlier.text + (mark === "start" ? withoutPrompt(now, []).join("\n") : ""),
    searchable: earlier.text + now.lines.map((_, at) => searchableLine(now, at)).join("\n"),
    mayRepeatInput: false,
    truncated: earlier.truncated || (mark === "start" && now.isCut),
  });
}
