import type { Readable } from "node:stream";

/** The bytes of `source` before `mark`, or all of them. The mark's first byte must occur in it only once. */
export async function* untilMark(source: Readable, mark: Buffer): AsyncGenerator<Uint8Array> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of source.iterator({ destroyOnReturn: false })) {
    const bytes = Buffer.concat([held, chunk]);
    const found = bytes.indexOf(mark);
    const last = bytes.lastIndexOf(mark.subarray(0, 1));
    const mayBeCut = last >= 0 && bytes.subarray(last).equals(mark.subarray(0, bytes.length - last));
    const end = found >= 0 ? found : mayBeCut ? last : bytes.length;
    if (end > 0) yield bytes.subarray(0, end);
    if (found >= 0) return;
    held = bytes.subarray(end);
  }
  if (held.length > 0) yield held;
}
