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
 */
export async function pipeOutput(source: AsyncIterable<Uint8Array>, output: Pick<Output, "write">): Promise<void> {
  const queue = new ByteQueue();
  let acknowledged: Promise<void> | undefined;

  const writeNext = (): void => {
    if (queue.length === 0) {
      acknowledged = undefined;
      return;
    }
    // A rejection is thrown where the promise is awaited, which may be several reads later.
    acknowledged = ignorable(output.write(markImmutable(queue.take(MAX_CHUNK_BYTES))).then(writeNext));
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
