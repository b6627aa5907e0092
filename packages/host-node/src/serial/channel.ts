import { type Channel, type Output, pipeOutput } from "@pstdio/contract";
import { messageOf } from "@pstdio/rpc/internal";
import type { Port } from "./port.ts";
import { type PortIo, portIo } from "./port-io.ts";

/** As much as a driver hands over at once. */
const READ_BYTES = 4096;

async function* reads(io: PortIo): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.alloc(READ_BYTES);
  while (true) yield new Uint8Array(buffer.subarray(0, await io.read(buffer)));
}

/** An open port as a channel. A serial line has no end of its own, so its stream can only fail. */
export function serialChannel(port: Port, path: string, output: Output): Channel {
  const io = portIo(port);
  const lost = (cause: unknown): Error =>
    new Error(`Serial port ${path} was disconnected (${messageOf(cause)})`, { cause });
  let isClosed = false;

  pipeOutput(reads(io), output).catch((error) => {
    if (!isClosed) output.fail(lost(error));
  });

  return {
    async write(bytes) {
      try {
        await io.write(bytes);
      } catch (error) {
        throw isClosed ? new Error(`Serial port ${path} was closed`) : lost(error);
      }
    },
    async close() {
      isClosed = true;
      await port.close();
    },
  };
}
