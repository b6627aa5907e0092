import type { ExtensionTerminalApi, Provider } from "@pstdio/contract";
import type { Host, HostOptions, Logger, SessionActivity } from "@pstdio/host";
import { assembleHost, type HostSeams } from "@pstdio/host/internal";
import { type PtyProviderOptions, ptyProvider } from "./pty/provider.ts";
import { workerScreens } from "./screen/worker-screens.ts";
import { screenWorkerScript } from "./scripts.ts";
import { fileAllowed } from "./state/allowed.ts";

export interface NodeHostOptions extends Omit<HostOptions, "provider">, PtyProviderOptions {
  /** Where sessions run. By default it is `ptyProvider({ env })`; `env` has no effect on one that is given. */
  provider?: Provider;
  /** A folder for what outlasts the host, such as the words that the user has allowed. Hosts may share one. */
  stateDir?: string;
}

/** A host whose sessions run on this machine, unless it is given another provider. */
export function createNodeHost(options: NodeHostOptions = {}): Host {
  return assembleNodeHost(options, {});
}

export function assembleNodeHost({ provider, env, stateDir, ...options }: NodeHostOptions, seams: HostSeams): Host {
  const allowed = stateDir === undefined ? undefined : fileAllowed(stateDir, options.logger);
  const screens = workerScreens(screenWorkerScript);
  return assembleHost({ ...options, provider: provider ?? ptyProvider({ env }) }, { screens, allowed, ...seams });
}

/** Local terminals that last until they exit, are killed, or this is disposed. */
export interface TerminalSupervisor extends AsyncDisposable {
  /** The same API as `ctx.terminal`. */
  readonly api: ExtensionTerminalApi;
  /** The sessions that are doing something, so that an app can ask before closing them. */
  activity(): SessionActivity[];
  /** Kills every session, and settles when they are dead. `openSession` throws from then on. */
  dispose(): Promise<void>;
}

/** `ctx.terminal` on its own, for an app that has no guests. */
export function createTerminalSupervisor({ logger }: { logger?: Logger } = {}): TerminalSupervisor {
  const host = createNodeHost({ logger });
  let api: ExtensionTerminalApi | undefined;
  let finish = (): void => {};
  const invocation = host.invoke((ctx) => {
    api = ctx.terminal;
    return new Promise<void>((resolve) => {
      finish = resolve;
    });
  });
  if (!api) throw new Error("The host gave its invocation no terminal");

  const dispose = async (): Promise<void> => {
    finish();
    await Promise.all([host.dispose(), invocation]);
  };
  return { api, activity: () => host.activity(), dispose, [Symbol.asyncDispose]: dispose };
}
