import { ignorable } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { markImmutable } from "@pstdio/plumbing/immutable-chunks";
import { MAX_CHUNK_BYTES } from "./limits.ts";
import type { Output } from "./provider.ts";

/**
 * Feeds a stream, such as a Node `Readable`, to a provider's `Output`, one chunk at a time. While the host is busy with
 * a chunk, further reads are joined. Once 64 KiB are waiting the stream is left unread, which slows the device.
 *
 * It resolves when the stream ends and rejects when the stream fails, but only after the host has taken every byte.
 * Then call `output.end` or `output.fail`. The stream must not reuse the arrays that it yields.
 *
 * Give `stderr` if the request asked for that pipe. The two streams then take turns, and it resolves when both have
 * ended. If one fails, it rejects without waiting for the other.
 */
export async function pipeOutput(
  source: AsyncIterable<Uint8Array>,
  output: Pick<Output, "write">,
  stderr?: AsyncIterable<Uint8Array>,
): Promise<void> {
  if (!stderr) return pipeOne(source, (chunk) => output.write(chunk));
  let last = Promise.resolve();
  const inTurn = (chunk: Uint8Array, pipe?: "stderr"): Promise<void> => {
    last = last.then(() => output.write(chunk, pipe));
    return last;
  };
  await Promise.all([pipeOne(source, inTurn), pipeOne(stderr, (chunk) => inTurn(chunk, "stderr"))]);
}

async function pipeOne(source: AsyncIterable<Uint8Array>, write: (chunk: Uint8Array) => Promise<void>): Promise<void> {
  const queue = new ByteQueue();
  let acknowledged: Promise<void> | undefined;

  const writeNext = (): void => {
    if (queue.length === 0) {
      acknowledged = undefined;
      return;
    }
    // A rejection is thrown where the promise is awaited, which may be several reads later.
    acknowledged = ignorable(write(markImmutable(queue.take(MAX_CHUNK_BYTES))).then(writeNext));
  };

  try {
    for await (const bytes of source) {
      queue.push(bytes);
      if (!acknowledged) writeNext();
      while (queue.length >= MAX_CHUNK_BYTES) await acknowledged;
    }
  } finally {
    while (acknowledged) await acknowledged;
  }
}
