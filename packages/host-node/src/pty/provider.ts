import type { Provider } from "@pstdio/contract";
import { currentPlatform, currentShell, shellArgs, windowsBuild } from "../platform/current.ts";
import type { Launch, Platform, Pty } from "../platform/platform.ts";
import { pipedChannel, ptyChannel } from "./channel.ts";
import { checkInheritance, type Inheritance } from "./environment.ts";
import { actAsInit, killAtHostExit } from "./host-exit.ts";
import { planLaunch } from "./launch.ts";
import { hookShell } from "./shell-hooks.ts";

/** The options of `ptyProvider`. */
export interface PtyProviderOptions {
  /**
   * Programs inherit only a short list of the host's variables, such as `HOME`, `PATH` and the locale, so that the
   * host's secrets stay behind. A program can still read all that the host's user can, unlike in `sandboxProvider`. A
   * proxy's address stays behind too if it has a user, a password or a token in it, unless `allow` names it.
   *
   * With `"inherit"`, programs get every variable except those that describe the host's own terminal, such as `TMUX`.
   */
  env?:
    | "inherit"
    | {
        /** The exact names of more variables to inherit, such as `SSH_AUTH_SOCK` or an agent's API key. */
        allow: readonly string[];
      };
}

const inheritances = new WeakMap<Provider, Inheritance>();

/** Returns the `env` of a provider that `ptyProvider` made, and `undefined` for any other provider. */
export function inheritanceOf(provider: Provider): Inheritance | undefined {
  return inheritances.get(provider);
}

/**
 * Runs programs on this machine, each on its own pseudo-terminal. The provider's `id` is `"local"`. Native code is
 * loaded when the first program starts.
 *
 * No shell reads a `command`. Its program is looked up on the `PATH` that it will get, where relative entries count
 * only if the request set `PATH` itself. A missing program or folder rejects with `invalid`. With no `command`, a
 * session runs the first that exists of `$SHELL`, zsh, bash and sh, or `%COMSPEC%` on Windows.
 *
 * A running program keeps the host's process alive. When that process exits, or dies of SIGINT, SIGTERM or SIGHUP, its
 * programs are killed, which can delay the exit by 500 ms.
 */
export function ptyProvider(options: PtyProviderOptions = {}): Provider {
  return localProvider(checkInheritance(options.env), (launch, platform) => platform.start(launch));
}

/** The provider behind `ptyProvider`. The keeper has its own way to `start` a program on a terminal. */
export function localProvider(
  inheritance: Inheritance,
  start: (launch: Launch, platform: Platform) => Pty | Promise<Pty>,
): Provider {
  actAsInit();
  const provider: Provider = {
    id: "local",
    capabilities: ["terminal", "programs"],
    pipes: ["stdin", "stderr"],
    shell: currentShell,
    userShellArgs: shellArgs,
    windowsBuild,
    userShell: async ({ cwd, env }) =>
      (await planLaunch({ cwd, env, cols: 1, rows: 1 }, inheritance, currentPlatform())).word,
    hasProgram: (word) =>
      planLaunch({ command: [word], cols: 1, rows: 1 }, inheritance, currentPlatform()).then(
        () => true,
        () => false,
      ),
    async open(request, output, signal) {
      const platform = currentPlatform();
      const launch = await planLaunch(request, inheritance, platform);
      signal.throwIfAborted();
      if (request.pty === false) {
        const program = await platform.startPiped(launch, request.pipes);
        killAtHostExit(program);
        return pipedChannel(program, launch.program, output);
      }
      const hooked = hookShell(launch);
      try {
        const pty = await start(hooked?.launch ?? launch, platform);
        killAtHostExit(pty, hooked?.removeFiles);
        return Object.assign(ptyChannel(pty, launch.program, output), {
          markSecret: hooked?.markSecret,
          lineLimit: platform.lineLimit,
        });
      } catch (error) {
        hooked?.removeFiles();
        throw error;
      }
    },
  };
  inheritances.set(provider, inheritance);
  return provider;
}
