import type { ResultOf, SessionInfo } from "@pstdio/contract";
import { textOf, WholeCharacters } from "@pstdio/rpc/internal/bytes";

export type Page = NonNullable<ResultOf<"terminal.history">>;

/** A history as an asciicast v2 recording. */
export async function asciicast({ createdAt, command }: SessionInfo, pages: AsyncIterable<Page>): Promise<string> {
  const characters = new WholeCharacters();
  const events: string[] = [];
  let first: { width: number; height: number } | undefined;
  let [size, seconds] = ["", 0];
  const add = (kind: "o" | "r", text: string): unknown => text && events.push(JSON.stringify([seconds, kind, text]));

  for await (const { data, entries = [] } of pages) {
    let at = 0;
    for (const [time = 0, number = 0, rows] of entries) {
      // A clock that was set back must not make the recording run backwards.
      seconds = Math.max(seconds, (time - createdAt) / 1000);
      if (rows === undefined) {
        add("o", textOf(characters.push(data.subarray(at, at + number))));
        at += number;
      } else {
        if (first && size !== `${number}x${rows}`) add("r", `${number}x${rows}`);
        first ??= { width: number, height: rows };
        size = `${number}x${rows}`;
      }
    }
  }
  add("o", textOf(characters.flush()));
  const header = {
    version: 2,
    width: 80,
    height: 24,
    ...first,
    timestamp: Math.floor(createdAt / 1000),
    title: command,
  };
  return `${[JSON.stringify(header), ...events].join("\n")}\n`;
}
