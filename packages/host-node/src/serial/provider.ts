import { type Channel, type Output, type Provider, pipeOutput } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { type SerialProviderOptions, serialSettings } from "./options.ts";
import { type LockedPort, openPort, type PortIo } from "./port.ts";

/**
 * Makes one serial port a device. It needs the `serialport` package. The port is opened and locked for one console at a
 * time, and a write resolves when the driver has taken the bytes.
 *
 * A port has no size and runs no programs, so a resize, or a request with a `command`, `cwd` or `env`, is
 * `unavailable`. A port that is missing, forbidden or busy fails to open with a message that says which. The stream
 * never ends by itself, and it fails if the device is unplugged.
 *
 * At an unplug, the app still gets what the provider had read, but the system discards what was left in the driver. On
 * Unix the lock is `flock`, which keeps out only programs that also ask for it.
 */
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

/** A driver hands over at most this much at once. */
const READ_BYTES = 4096;

async function* reads(io: PortIo): AsyncGenerator<Uint8Array> {
  const buffer = Buffer.alloc(READ_BYTES);
  while (true) yield new Uint8Array(buffer.subarray(0, await io.read(buffer)));
}

/** Wraps an open port in a channel. A serial line never ends by itself, so the stream can only fail. */
function serialChannel(port: LockedPort, path: string, output: Output): Channel {
  const lost = (cause: unknown): Error =>
    new Error(`Serial port ${path} was disconnected (${messageOf(cause)})`, { cause });
  let isClosed = false;

  pipeOutput(reads(port), output).catch((error) => {
    if (!isClosed) output.fail(lost(error));
  });

  return {
    async write(bytes) {
      try {
        await port.write(bytes);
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
