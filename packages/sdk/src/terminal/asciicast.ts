import type { ResultOf, SessionInfo, TimelineEntry } from "@pstdio/contract";
import { textOf, WholeCharacters } from "@pstdio/plumbing/bytes";
import { gapNotice } from "@pstdio/terminal-rules/screen";
import { DEFAULT_SIZE, entryText } from "@pstdio/terminal-rules/session";

export type Page = NonNullable<ResultOf<"terminal.history">>;

/** Turns pages of history into the lines of an asciicast v2 recording. Each action and each gap has a marker. */
export async function* asciicast(
  { createdAt, command, end }: SessionInfo & { end: number },
  pages: AsyncIterable<Page>,
  timeline: AsyncIterator<TimelineEntry, undefined>,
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

  // A clock that was set back must not make the recording run backwards.
  const advanceTo = (time: number): number => (seconds = Math.max(seconds, (time - createdAt) / 1000));

  let { value: action } = await timeline.next();
  /** Gives the markers of the actions that began by an offset and a time. */
  async function* markers(offset: number, time = Infinity): AsyncGenerator<string> {
    for (; action && action.seq <= offset && action.at <= time; { value: action } = await timeline.next())
      yield line([advanceTo(action.at), "m", entryText(action)]);
  }

  for await (const { start, data, entries = [] } of pages) {
    let at = 0;
    for (const [time = 0, number = 0, rows] of entries) {
      if (rows === undefined) {
        if (start + at > seq) {
          yield* markers(start + at);
          advanceTo(time);
          yield* breakOff(start + at);
        }
        // Output is stored in pieces that can span an action, so it is cut where the action began.
        for (const stop = at + number; at < stop; ) {
          if (action && action.seq <= start + at) yield* markers(start + at);
          const piece = data.subarray(at, Math.min(stop, (action?.seq ?? Infinity) - start));
          const text = textOf(characters.push(piece));
          advanceTo(time);
          if (text) yield line([seconds, "o", text]);
          if (piece.length === 0) break;
          at += piece.length;
        }
        seq = start + at;
      } else if (size !== `${number}x${rows}`) {
        // Every page starts with the size, so record it only when it has changed.
        if (size === undefined) yield header(number, rows);
        else {
          yield* markers(start + at, time);
          yield line([advanceTo(time), "r", `${number}x${rows}`]);
        }
        size = `${number}x${rows}`;
      }
    }
  }
  if (size === undefined) yield header(DEFAULT_SIZE.cols, DEFAULT_SIZE.rows);
  yield* breakOff(end);
  yield* markers(Math.max(end, seq));
}
