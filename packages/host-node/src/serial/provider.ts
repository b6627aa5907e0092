import { type Channel, type Output, type Provider, pipeOutput } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { type SerialProviderOptions, serialSettings } from "./options.ts";
import { openPort, type Port, type PortIo, portIo } from "./port.ts";

/** One serial port, as a device of fixed size. The port is held, and locked, only while a channel is open. */
export function serialProvider(options: SerialProviderOptions): Provider {
  const settings = serialSettings(options);
  return {
    id: `serial:${settings.path}`,
    capabilities: ["terminal"],
    async open({ command, cwd, env = {}, pty }, output, signal) {
      if (command || cwd !== undefined || Object.keys(env).length > 0 || pty === false) {
        throw new RpcError("unavailable", "A serial port runs no programs, so it takes no command, cwd or env");
      }
      signal.throwIfAborted();
      return serialChannel(await openPort(settings), settings.path, output);
    },
  };
}

/** As much as a driver hands over at once. */
const READ_BYTES = 4096;

async function* reads(io: PortIo): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.alloc(READ_BYTES);
  while (true) yield new Uint8Array(buffer.subarray(0, await io.read(buffer)));
}

/** An open port as a channel. A serial line has no end of its own, so its stream can only fail. */
function serialChannel(port: Port, path: string, output: Output): Channel {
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
