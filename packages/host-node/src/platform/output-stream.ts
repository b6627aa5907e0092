import { Readable } from "node:stream";

/**
 * Makes a stream to `push` a terminal's output into. It never reads ahead, because buffered output would delay the
 * effect of Ctrl-C.
 */
export function outputStream(resume: () => void): Readable {
  // Without object mode, Node would join small chunks in its shared pool, and a chunk's buffer would expose unrelated
  // bytes.
  return new Readable({ objectMode: true, highWaterMark: 0, read: resume });
}
