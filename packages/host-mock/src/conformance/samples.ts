import { MAX_CHUNK_BYTES } from "@pstdio/contract";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";

/** An amount of data that takes several chunks, and is more than a kernel buffers for a terminal. */
export const BULK = 5 * MAX_CHUNK_BYTES;

export const EVERY_BYTE = Uint8Array.from({ length: 256 }, (_, value) => value);

/** Each number takes this many bytes of `counting`. */
export const NUMBER_BYTES = 8;

/** The text `0000000 0000001 …`, in which any lost, repeated or moved byte shows. */
export function counting(bytes: number): Uint8Array {
  const numbers = Array.from({ length: bytes / NUMBER_BYTES }, (_, n) => `${n} `.padStart(NUMBER_BYTES, "0"));
  return inputBytes(numbers.join(""));
}

export function joined(chunks: readonly Uint8Array[]): Uint8Array {
  const queue = new ByteQueue();
  for (const chunk of chunks) queue.push(chunk);
  return queue.peek();
}
