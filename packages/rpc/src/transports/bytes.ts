import { type Framing, lengthPrefixed } from "../wire/framing.ts";
import { buildTransport, malformed, type Transport } from "./transport.ts";

/** A two-way stream of bytes, such as a program's input and output. */
export interface ByteChannel {
  /** Sends bytes to the other side. Throw to end the connection. */
  send(bytes: Uint8Array): void;
  /** Starts delivering bytes, in pieces of any size. Call `onClose` when the stream ends. */
  listen(onBytes: (bytes: Uint8Array) => void, onClose: (reason?: Error) => void): void;
  /** Ends the stream. */
  close(): void;
}

/** A transport over any stream of bytes. The other side may be a `streamTransport` with the default codec. */
export function byteTransport(channel: ByteChannel): Transport {
  return framedTransport(channel, lengthPrefixed());
}

export function framedTransport(channel: ByteChannel, framing: Framing): Transport {
  return buildTransport((inbox) => {
    let [received, isReleased] = [0, false];
    channel.listen((bytes) => {
      if (isReleased) return;
      received += bytes.length;
      try {
        for (const message of framing.split(bytes)) inbox.receive(message);
      } catch (error) {
        inbox.close(malformed(error));
      }
    }, inbox.close);

    return {
      bytesReceived: () => received,
      send: (message) => channel.send(framing.frame(message)),
      release() {
        isReleased = true;
        channel.close();
      },
    };
  });
}
