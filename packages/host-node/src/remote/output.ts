import type { Readable } from "node:stream";
import { type Output, pipeOutput } from "@pstdio/contract";

/** The exit status follows the end mark, padded to this length. */
export const STATUS_DIGITS = 3;

/** What a remote program writes. Each stream ends after its last byte, however the connection ended. */
export interface RemoteOutput {
  /** The program's stdout, and also its stderr unless that is kept apart. */
  readonly output: Readable;
  readonly stderr: Readable | undefined;
}

/** Delivers a program's output, up to its `endMark` if it has one. `onStatus` gets the status that follows the mark. */
export function pipeRemoteOutput(
  source: RemoteOutput,
  endMark: Buffer | undefined,
  output: Output,
  onStatus?: (code: number) => void,
): Promise<void> {
  const bytesOf = (stream: Readable) => (endMark ? untilMark(stream, endMark, onStatus) : stream);
  return pipeOutput(bytesOf(source.output), output, source.stderr && bytesOf(source.stderr));
}

/** Drops all that comes from now on. Unlike `resume`, this also works while an iterator is reading the stream. */
export function discard(stream: Readable): void {
  stream.on("readable", () => stream.read()).read();
}

/** Yields the bytes of `source` up to `mark`, or all if it never comes. The mark's first byte must not recur in it. */
async function* untilMark(
  source: Readable,
  mark: Buffer,
  onStatus?: (code: number) => void,
): AsyncGenerator<Uint8Array> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source.iterator({ destroyOnReturn: false })) {
    const bytes: Buffer = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const found = bytes.indexOf(mark);
    const last = bytes.lastIndexOf(mark[0] as number);
    const mayBeCut = last >= 0 && bytes.subarray(last).equals(mark.subarray(0, bytes.length - last));
    const end = found >= 0 ? found : mayBeCut ? last : bytes.length;
    if (end > 0) yield bytes.subarray(0, end);
    held = bytes.subarray(end);
    if (found === -1 || held.length < mark.length + STATUS_DIGITS) continue;
    // Both streams share one link, so what a background child adds to this one would hold up the other's mark.
    discard(source);
    return onStatus?.(Number(held.toString("latin1", mark.length, mark.length + STATUS_DIGITS)));
  }
  if (held.length > 0) yield held;
}
