import type { Readable } from "node:stream";

const STATUS_DIGITS = 3;

/**
 * The bytes of `source` before `mark`, or all of them. `onStatus` hears the exit status that follows the mark. The mark's
 * first byte must occur in it only once.
 */
export async function* untilMark(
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
    return onStatus?.(Number(held.toString("latin1", mark.length, mark.length + STATUS_DIGITS)));
  }
  if (held.length > 0) yield held;
}
