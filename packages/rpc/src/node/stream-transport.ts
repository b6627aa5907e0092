import type { Readable, Writable } from "node:stream";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { RpcError } from "../error.ts";
import { MAX_MESSAGE_BYTES, MAX_UNSENT_BYTES } from "../limits.ts";
import { buildTransport, malformed, type Transport } from "../transports/transport.ts";
import { decodeBinary, decodeText, encodeBinary, encodeText } from "../wire/codec.ts";
import type { Message } from "../wire/message.ts";
import { tooLarge } from "../wire/weigh.ts";

/** The options of `streamTransport`. For a socket, pass the same object as `input` and `output`. */
export interface StreamTransportOptions {
  /** The stream from which messages are read, such as a child's stdout. */
  input: Readable;
  /** The stream to which messages are written, such as a child's stdin. */
  output: Writable;
  /**
   * How messages are encoded, which must be the same on both sides. `"msgpack"`, the default, puts a four-byte length
   * before each message. `"json"` is one message on each line.
   */
  codec?: "msgpack" | "json";
}

/** How long a closing transport lets its last messages drain before it destroys the streams. */
const DRAIN_MS = 5000;

/** A transport over Node streams, such as a child's stdio or a unix socket. Closing it ends both. */
export function streamTransport({ input, output, codec = "msgpack" }: StreamTransportOptions): Transport {
  if (codec !== "msgpack" && codec !== "json") {
    throw new RpcError("invalid", `codec must be "msgpack" or "json", got ${JSON.stringify(codec)}`);
  }
  const framing = codec === "json" ? jsonLines() : lengthPrefixed();

  return buildTransport((inbox) => {
    let received = 0;
    const receive = (chunk: Uint8Array | string): void => {
      received += chunk.length;
      try {
        for (const message of framing.split(typeof chunk === "string" ? Buffer.from(chunk) : chunk)) {
          inbox.receive(message);
        }
      } catch (error) {
        inbox.close(malformed(error));
      }
    };
    input.on("data", receive);
    input.on("end", () => {
      // A last line needs no newline.
      if (codec === "json") receive("\n");
      inbox.close();
    });
    input.on("close", () => inbox.close());
    input.on("error", inbox.close);
    output.on("error", inbox.close);
    if (input.destroyed || input.readableEnded) inbox.close();

    return {
      bytesReceived: () => received,
      send(message) {
        const frame = framing.frame(message);
        if (!output.writable) throw new Error("The stream has ended");
        if (output.writableLength > MAX_UNSENT_BYTES) throw new Error("The other side is not reading");
        output.write(frame);
      },
      release() {
        input.off("data", receive);
        const deadline = setTimeout(() => {
          input.destroy();
          output.destroy();
        }, DRAIN_MS).unref();
        output.end(() => {
          clearTimeout(deadline);
          input.destroy();
        });
      },
    };
  });
}

/** How a stream of bytes is divided into messages. */
interface Framing {
  frame(message: Message): Uint8Array | string;
  /** Gives the messages that `chunk` completes. It throws as soon as it can tell that one is malformed or too large. */
  split(chunk: Uint8Array): Iterable<unknown>;
}

const PREFIX_BYTES = 4;
const NEWLINE = 0x0a;

function lengthPrefixed(): Framing {
  const queue = new ByteQueue();
  return {
    frame(message) {
      const body = encodeBinary(message);
      const frame = Buffer.allocUnsafe(PREFIX_BYTES + body.length);
      frame.writeUInt32BE(body.length);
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

function jsonLines(): Framing {
  const line = new ByteQueue();
  const decoder = new TextDecoder();
  const append = (bytes: Uint8Array): void => {
    if (line.length + bytes.length > MAX_MESSAGE_BYTES) throw tooLarge();
    line.push(bytes);
  };
  return {
    frame: (message) => `${encodeText(message)}\n`,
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
