import type { Readable, Writable } from "node:stream";
import { nextTurn } from "@pstdio/plumbing/async";
import { RpcError } from "../error.ts";
import { MAX_UNSENT_BYTES, MAX_UNSENT_MESSAGES } from "../limits.ts";
import { type ByteChannel, framedTransport } from "../transports/bytes.ts";
import type { Transport } from "../transports/transport.ts";
import { jsonLines, lengthPrefixed } from "../wire/framing.ts";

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
/** Node reads megabytes from a full pipe in one go. After this much work on them, other connections get a turn. */
const TURN_MS = 2;

/** A transport over Node streams, such as a child's stdio or a unix socket. Closing it ends both. */
export function streamTransport({ input, output, codec = "msgpack" }: StreamTransportOptions): Transport {
  if (codec !== "msgpack" && codec !== "json") {
    throw new RpcError("invalid", `codec must be "msgpack" or "json", got ${JSON.stringify(codec)}`);
  }
  let receive: (chunk: Uint8Array | string) => void;
  let [busyMs, unsent] = [0, 0];
  const noteSent = (): void => void unsent--;
  const channel: ByteChannel = {
    listen(onBytes, onClose) {
      receive = (chunk) => {
        const began = performance.now();
        onBytes(typeof chunk === "string" ? Buffer.from(chunk) : chunk);
        busyMs += performance.now() - began;
        if (busyMs < TURN_MS) return;
        busyMs = 0;
        input.pause();
        void nextTurn().then(() => input.resume());
      };
      input.on("data", receive);
      input.on("end", () => {
        // A last line needs no newline.
        if (codec === "json") receive("\n");
        onClose();
      });
      input.on("close", () => onClose());
      input.on("error", onClose);
      output.on("error", onClose);
      if (input.destroyed || input.readableEnded) onClose();
    },
    send(bytes) {
      if (!output.writable) throw new Error("The stream has ended");
      if (output.writableLength > MAX_UNSENT_BYTES || unsent >= MAX_UNSENT_MESSAGES) {
        throw new Error("The other side is not reading");
      }
      unsent++;
      output.write(bytes, noteSent);
    },
    close() {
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
  return framedTransport(channel, codec === "json" ? jsonLines() : lengthPrefixed());
}
