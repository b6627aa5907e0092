import type { Readable, Writable } from "node:stream";
import { RpcError } from "../error.ts";
import { MAX_UNSENT_BYTES } from "../limits.ts";
import { buildTransport, malformed, type Transport } from "../transports/transport.ts";
import { jsonLines, lengthPrefixed } from "./framing.ts";

/** The two directions of a connection, which for a socket are one object. */
export interface StreamTransportOptions {
  input: Readable;
  output: Writable;
  /** `"msgpack"`, the default, puts a four-byte length before each message. `"json"` is one message a line. */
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
    const receive = (chunk: Uint8Array | string): void => {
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
