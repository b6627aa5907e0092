import type { Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { serialChannel } from "./channel.ts";
import { type SerialProviderOptions, serialSettings } from "./options.ts";
import { openPort } from "./port.ts";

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
