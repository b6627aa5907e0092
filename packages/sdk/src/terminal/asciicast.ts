import type { ResultOf, SessionInfo } from "@pstdio/contract";
import { textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { gapNotice } from "@pstdio/terminal-rules/screen";

export type Page = NonNullable<ResultOf<"terminal.history">>;

/** Turns pages of history into the lines of an asciicast v2 recording. A marker stands for each gap. */
export async function* asciicast(
  { createdAt, command, end }: SessionInfo & { end: number },
  pages: AsyncIterable<Page>,
): AsyncGenerator<string> {
  const characters = new WholeCharacters();
  let size: string | undefined;
  let [seconds, seq] = [0, 0];
  const line = (value: unknown): string => `${JSON.stringify(value)}\n`;
  const header = (width: number, height: number): string =>
    line({ version: 2, width, height, timestamp: Math.floor(createdAt / 1000), title: command });

  /** Ends a stretch of output, after which the next begins at the offset `to`. */
  function* breakOff(to: number): Generator<string> {
    const rest = textOf(characters.flush());
    if (rest) yield line([seconds, "o", rest]);
    if (to > seq) yield line([seconds, "m", gapNotice({ from: seq, to })]);
  }

  for await (const { start, data, entries = [] } of pages) {
    let at = 0;
    for (const [time = 0, number = 0, rows] of entries) {
      // A clock that was set back must not make the recording run backwards.
      seconds = Math.max(seconds, (time - createdAt) / 1000);
      if (rows === undefined) {
        if (start + at > seq) yield* breakOff(start + at);
        const text = textOf(characters.push(data.subarray(at, at + number)));
        if (text) yield line([seconds, "o", text]);
        at += number;
        seq = start + at;
      } else if (size !== `${number}x${rows}`) {
        // Every page starts with the size, so record it only when it has changed.
        yield size === undefined ? header(number, rows) : line([seconds, "r", `${number}x${rows}`]);
        size = `${number}x${rows}`;
      }
    }
  }
  if (size === undefined) yield header(80, 24);
  yield* breakOff(end);
}
