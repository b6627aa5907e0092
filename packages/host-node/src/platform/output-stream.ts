import { Readable } from "node:stream";

/** One chunk on its way and one behind it, so that a reader who keeps up never causes a pause. */
const CHUNKS_HELD = 2;

/** A stream to `push` a terminal's reads into. It calls `resume` when it wants more. */
export function outputStream(resume: () => void): Readable {
  // Object mode, or small chunks would be joined in Node's shared pool, next to bytes that are not the session's.
  return new Readable({ objectMode: true, highWaterMark: CHUNKS_HELD, read: resume });
}
