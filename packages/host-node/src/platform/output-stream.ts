import { Readable } from "node:stream";

/** A stream to `push` a terminal's reads into. It reads no further ahead than asked, which would delay a Ctrl-C. */
export function outputStream(resume: () => void): Readable {
  // Object mode, or small chunks would be joined in Node's shared pool, next to bytes that are not the session's.
  return new Readable({ objectMode: true, highWaterMark: 0, read: resume });
}
