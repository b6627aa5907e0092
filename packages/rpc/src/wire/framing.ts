import { ByteQueue } from "@pstdio/plumbing/bytes";
import { MAX_MESSAGE_BYTES } from "../limits.ts";
import { decodeBinary, decodeText, encodeBinary, encodeText } from "./codec.ts";
import type { Message } from "./message.ts";
import { tooLarge } from "./weigh.ts";

/** How a stream of bytes is divided into messages. */
export interface Framing {
  frame(message: Message): Uint8Array;
  /** Gives the messages that `chunk` completes. It throws as soon as it can tell that one is malformed or too large. */
  split(chunk: Uint8Array): Iterable<unknown>;
}

const PREFIX_BYTES = 4;
const NEWLINE = 0x0a;

export function lengthPrefixed(): Framing {
  const queue = new ByteQueue();
  return {
    frame(message) {
      const body = encodeBinary(message);
      const frame = new Uint8Array(PREFIX_BYTES + body.length);
      new DataView(frame.buffer).setUint32(0, body.length);
      frame.set(body, PREFIX_BYTES);
      return frame;
    },
    *split(chunk) {
      queue.push(chunk);
      while (queue.length >= PREFIX_BYTES) {
        const { buffer, byteOffset } = queue.peek();
        const length = new DataView(buffer, byteOffset).getUint32(0);
        if (length > MAX_MESSAGE_BYTES) throw tooLarge();
        if (queue.length < PREFIX_BYTES + length) return;
        yield decodeBinary(queue.take(PREFIX_BYTES + length).subarray(PREFIX_BYTES));
      }
    },
  };
}

export function jsonLines(): Framing {
  const line = new ByteQueue();
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const append = (bytes: Uint8Array): void => {
    if (line.length + bytes.length > MAX_MESSAGE_BYTES) throw tooLarge();
    line.push(bytes);
  };
  return {
    frame: (message) => encoder.encode(`${encodeText(message)}\n`),
    *split(chunk) {
      let start = 0;
      for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
        append(chunk.subarray(start, end));
        start = end + 1;
        const text = decoder.decode(line.take(line.length)).trim();
        if (text) yield decodeText(text);
      }
      append(chunk.subarray(start));
    },
  };
}
