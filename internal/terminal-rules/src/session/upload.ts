import { MAX_CHUNK_BYTES, type UploadFile, type UploadOptions, type UploadStep } from "@pstdio/contract";
import { unlessAborted } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";

/** A key shares the connection with one piece at most. So pieces are large only while they pass within this time. */
const QUICK_MS = 100;
const LARGEST_PIECE_BYTES = 8 * MAX_CHUNK_BYTES;

/** Sends a file one piece at a time, through `call`, and resolves its path on the device. */
export async function sendFile(
  call: (step: UploadStep) => Promise<unknown>,
  source: UploadFile,
  { signal, onProgress }: UploadOptions = {},
): Promise<string> {
  const file = randomId();
  let step: UploadStep = { kind: "begin", file, name: source.name, size: source.size };
  try {
    for (let offset = 0, length = MAX_CHUNK_BYTES; ; ) {
      signal?.throwIfAborted();
      const began = performance.now();
      const { path } = (await unlessAborted(call(step), signal)) as { path?: string };
      onProgress?.(offset);
      if (path) return path;
      const isQuick = offset > 0 && performance.now() - began < QUICK_MS;
      length = isQuick ? Math.min(2 * length, LARGEST_PIECE_BYTES) : MAX_CHUNK_BYTES;
      const data = new Uint8Array(await unlessAborted(source.slice(offset, offset + length).arrayBuffer(), signal));
      step = { kind: "data", file, offset, data };
      offset += data.length;
    }
  } catch (error) {
    // If this cannot reach the host, the connection has gone, and the upload with it.
    call({ kind: "cancel", file }).catch(() => {});
    throw error;
  }
}
