import { MAX_READ_CHARS } from "@pstdio/contract";
import { deferred, pause } from "@pstdio/plumbing/async";
import type { TerminalHandle } from "@pstdio/sdk/terminal";
import { print, warnOfGap } from "./print.ts";

/** The rest between reads. Each draws output on a screen of its own, which is too costly to do for every chunk. */
const REST_MS = 50;
/** An unfinished line is read again, in case it is drawn over, but only from this many bytes back. */
const MAX_REREAD_BYTES = 64 * 1024;

/** Prints a session's transcript as it grows, until the program has exited or nobody reads our output any more. */
export async function follow(handle: TerminalHandle, since: number): Promise<void> {
  let change = deferred();
  let hasEnded = false;
  let hasReader = true;
  let loss: Error | undefined;
  process.stdout.once("error", () => {
    hasReader = false;
    change.resolve();
  });
  handle.onError((error) => {
    loss = error;
  });
  handle.onExit(() => {
    hasEnded = true;
    change.resolve();
  });
  const { seq: end } = await handle.read({ since: Number.MAX_SAFE_INTEGER });
  handle.onData(() => change.resolve(), { since: end });

  for (let [at, printed] = [since, ""]; hasReader; ) {
    change = deferred();
    const isLast = hasEnded;
    const page = await handle.read({ since: at, maxChars: MAX_READ_CHARS });
    warnOfGap(page);
    if (page.gap) [at, printed] = [page.gap.to, ""];
    if (page.text !== printed) await print(addedTo(printed, page.text));
    const hasMore = page.truncated && page.seq > at;
    const isSettled = hasMore || page.text.endsWith("\n") || page.seq - at > MAX_REREAD_BYTES;
    [at, printed] = isSettled ? [Math.max(at, page.seq), ""] : [at, page.text];
    if (hasMore) continue;
    if (isLast) break;
    await change.promise;
    await pause(REST_MS);
  }
  if (loss) throw loss;
}

/** What to print after `printed`, now that it reads `text`. A line that was drawn over is given again, on a new line. */
function addedTo(printed: string, text: string): string {
  if (text.startsWith(printed)) return text.slice(printed.length);
  const [before, lines] = [printed.split("\n"), text.split("\n")];
  const changed = lines.findIndex((line, y) => line !== before[y]);
  return `\n${changed === -1 ? "" : lines.slice(changed).join("\n")}`;
}
