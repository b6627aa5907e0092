import type { Provider } from "@pstdio/contract";
import { currentPlatform, currentShell, shellArgs, windowsBuild } from "../platform/current.ts";
import { ProgramChannel, PtyChannel } from "./channel.ts";
import { killAtHostExit } from "./host-exit.ts";
import { planLaunch } from "./launch.ts";
import { hookShell } from "./shell-hooks.ts";

export interface PtyProviderOptions {
  /** Programs inherit only a short list of the host's variables. `allow` adds exact names, such as an agent's API key. */
  env?: { allow: readonly string[] };
}

const allowedVariables = new WeakMap<Provider, readonly string[]>();

/** The `env.allow` of a provider that `ptyProvider` made, and `undefined` for any other. */
export function allowedVariablesOf(provider: Provider): readonly string[] | undefined {
  return allowedVariables.get(provider);
}

/** Runs programs on this machine, each on its own pseudo-terminal. Native code loads when the first one starts. */
export function ptyProvider(options: PtyProviderOptions = {}): Provider {
  const allow = [...(options.env?.allow ?? [])];
  const provider: Provider = {
    id: "local",
    capabilities: ["terminal", "programs"],
    shell: currentShell,
    userShellArgs: shellArgs,
    windowsBuild,
    userShell: async ({ cwd, env }) =>
      (await planLaunch({ cwd, env, cols: 1, rows: 1 }, allow, currentPlatform())).word,
    hasProgram: (word) =>
      planLaunch({ command: [word], cols: 1, rows: 1 }, allow, currentPlatform()).then(
        () => true,
        () => false,
      ),
    async open(request, output, signal) {
      const platform = currentPlatform();
      const launch = await planLaunch(request, allow, platform);
      signal.throwIfAborted();
      if (request.pty === false) {
        const program = await platform.startPiped(launch);
        killAtHostExit(program);
        return new ProgramChannel(program, launch.program, output);
      }
      const hooked = hookShell(launch);
      try {
        const pty = platform.start(hooked?.launch ?? launch);
        killAtHostExit(pty, hooked?.removeFiles);
        return new PtyChannel(pty, launch.program, output, {
          markSecret: hooked?.markSecret,
          lineLimit: platform.lineLimit,
        });
      } catch (error) {
        hooked?.removeFiles();
        throw error;
      }
    },
  };
  allowedVariables.set(provider, allow);
  return provider;
}
