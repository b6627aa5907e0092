import type { Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { currentPlatform } from "../platform/current.ts";
import { PtyChannel } from "./channel.ts";
import { killAtHostExit } from "./host-exit.ts";
import { planLaunch } from "./launch.ts";

export interface PtyProviderOptions {
  /** Programs inherit only a short list of the host's variables. `allow` adds exact names, such as an agent's API key. */
  env?: { allow: readonly string[] };
}

/** Runs programs on this machine, each on its own pseudo-terminal. Native code loads when the first one starts. */
export function ptyProvider(options: PtyProviderOptions = {}): Provider {
  const allow = [...(options.env?.allow ?? [])];
  return {
    id: "local",
    capabilities: ["terminal", "programs"],
    async open(request, output, signal) {
      if (request.pty === false) throw new RpcError("unavailable", "This provider runs programs only on a terminal");
      const platform = currentPlatform();
      const launch = await planLaunch(request, allow, platform);
      signal.throwIfAborted();
      const pty = platform.start(launch);
      killAtHostExit(pty);
      return new PtyChannel(pty, launch.program, output);
    },
  };
}
