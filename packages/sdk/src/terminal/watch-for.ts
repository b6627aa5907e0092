import { MAX_READ_CHARS, type ResultOf, type Screen, type WaitResult } from "@pstdio/contract";
import { isFound, type Wanted } from "./conditions.ts";
import type { SessionLink } from "./session-link.ts";
import { endedEarly } from "./wait-errors.ts";

/** How much of the text before a page is searched with it, so that a match may span two pages. */
const OVERLAP_CHARS = 16_384;

/** Asks the host for each new state of the screen until `wanted` holds. */
export async function watchFor(
  session: SessionLink,
  wanted: Wanted,
  signal: AbortSignal,
  turn?: { number: number; input: string },
): Promise<WaitResult> {
  const quietMs = "quietMs" in wanted ? wanted.quietMs : undefined;
  const isMatch = wanted.for === "change" && matcherFor(session, wanted, signal, turn?.input);
  for (let after: number | undefined; ; ) {
    const seen = await session.ask("terminal.wait", { for: wanted.for, after, quietMs, turn: turn?.number }, signal);
    if (isMatch ? await isMatch(seen) : seen.evidence !== "exit" || wanted.for === "exit" || wanted.for === "quiet")
      return seen;
    if (seen.hasEnded) throw endedEarly("program", `while waiting for ${wanted.name}`, seen);
    after = seen.version;
  }
}

/** Gives a function that takes each state of the screen in order, and tells whether a condition on text holds. */
function matcherFor(
  session: SessionLink,
  { pattern, where, since }: Wanted & { for: "change" },
  signal: AbortSignal,
  input: string | undefined,
): (seen: WaitResult) => Promise<boolean> {
  const searchFrom = (seq: number | undefined): (() => Promise<boolean>) =>
    transcriptSearch(
      (page) => session.read({ ...page, signal }),
      seq,
      (text) => isFound(pattern, text),
    );
  const isInOutput = searchFrom(since);
  let last: WaitResult | undefined;
  return async (seen) => {
    const { screen, unwrapped, turn, scrolledRows } = seen;
    const isShown = (): boolean => isFound(pattern, screenText(screen));
    if (where === "cell") return isShown();
    const isWrapped = (): boolean => unwrapped !== undefined && isFound(pattern, unwrapped);
    if (where === "gone") return !isShown() && !isWrapped();
    // Within a turn, only that turn's own text counts.
    if (turn) return isFound(pattern, turn.searchable, turn.mayRepeatInput ? input : undefined);
    if (where === "output") return isInOutput();
    const before = last;
    last = seen;
    // Rows that were printed since the last screen may have scrolled away already.
    const hasMissedRows = before !== undefined && scrolledRows - before.scrolledRows > before.screen.cursor.y;
    return isShown() || isWrapped() || (hasMissedRows && searchFrom(before.seq)());
  };
}

/** Turns a screen into the text that waits search. It restores the blank after a prompt, so that `"$ "` is found. */
function screenText({ lines, cursor }: Screen): string {
  return lines.map((line, y) => (y === cursor.y ? line.padEnd(cursor.x) : line)).join("\n");
}

/**
 * Gives a function that searches a transcript page by page, and tells whether `matches` accepted a page. Each call
 * carries on from where the last one stopped.
 */
function transcriptSearch(
  read: (page: { since: number | undefined; maxChars: number }) => Promise<ResultOf<"terminal.read">>,
  since: number | undefined,
  matches: (text: string) => boolean,
): () => Promise<boolean> {
  let before = "";
  return async () => {
    for (let isBehind = true; isBehind; ) {
      const page = await read({ since, maxChars: MAX_READ_CHARS });
      const text = before + page.text;
      if (matches(text)) return true;
      // Begin the overlap at the start of a line if possible, so that `^` keeps its meaning.
      before = text.length <= OVERLAP_CHARS ? text : text.slice(-OVERLAP_CHARS).replace(/^.*\n(?=.)/, "");
      isBehind = page.truncated === true && page.seq !== since;
      since = page.seq;
    }
    return false;
  };
}
