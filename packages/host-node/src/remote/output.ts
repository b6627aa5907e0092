import type { Readable } from "node:stream";
import { type Output, pipeOutput } from "@pstdio/contract";
import { LATE_OUTPUT_BYTES } from "../platform/child.ts";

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

/** Drops all that a program has written or will write. */
export function discardOutput(source: RemoteOutput): void {
  for (const stream of streamsOf(source)) discard(stream);
}

/**
 * Drops what comes after a command's exit. Its link stays open, since its background children would die at their next
 * write to a closed one, and is closed only if they flood it.
 */
export function discardLateOutput(source: RemoteOutput & { close(): unknown }): void {
  let bytes = 0;
  discardOutput(source);
  for (const stream of streamsOf(source)) {
    stream.on("data", ({ length }: Buffer) => {
      bytes += length;
      if (bytes > LATE_OUTPUT_BYTES) source.close();
    });
  }
}

function streamsOf({ output, stderr }: RemoteOutput): Readable[] {
  return stderr ? [output, stderr] : [output];
}

/** Unlike `resume`, this also works while an iterator is reading the stream. */
function discard(stream: Readable): void {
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
