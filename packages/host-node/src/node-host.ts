import { resolve } from "node:path";
import type { ExtensionTerminalApi, Provider } from "@pstdio/contract";
import type { Host, HostOptions, Logger, SessionActivity } from "@pstdio/host";
import { type AssembledHost, assembleHost, type HostSeams, safeLogger } from "@pstdio/host/internal";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { type KeeperOptions, localKeeper } from "./keeper/keeper.ts";
import { type PtyProviderOptions, ptyProvider } from "./pty/provider.ts";
import { workerScreens } from "./screen/worker-screens.ts";
import { builtScript, scriptPath } from "./scripts.ts";
import { fileAllowed } from "./state/allowed.ts";
import { fileStore } from "./state/store.ts";

export interface NodeHostOptions extends Omit<HostOptions, "provider">, PtyProviderOptions {
  /** Where sessions run. By default it is `ptyProvider({ env })`; `env` has no effect on one that is given. */
  provider?: Provider;
  /** A folder for what outlasts the host: sessions, their histories, and allowed words. Hosts may share one. */
  stateDir?: string;
  /** For a bundled host: how the process that holds background sessions is started. */
  keeper?: KeeperOptions;
  /** For a bundled host: your bundle of `@pstdio/host-node/screen-worker`, as a path or a `file:` URL. */
  screenWorker?: string | URL;
}

/** A host whose sessions run on this machine, unless it is given another provider. */
export function createNodeHost(options: NodeHostOptions = {}): Host {
  return assembleNodeHost(options, {});
}

export function assembleNodeHost(given: NodeHostOptions, seams: HostSeams): AssembledHost {
  const { provider, env, stateDir, keeper, screenWorker: worker, ...options } = given;
  const { limits } = options;
  const logger = safeLogger(options.logger);
  const screenWorker = worker === undefined ? undefined : scriptPath(worker, "screenWorker");
  const screens = workerScreens(() => screenWorker ?? builtScript("screen-worker"), logger);
  const lasting: HostSeams =
    stateDir === undefined
      ? {}
      : {
          allowed: fileAllowed(stateDir, logger),
          createStore: (caps) => fileStore(resolve(stateDir), { caps, logger }),
          keeper: localKeeper({ ...keeper, stateDir, limits, screenWorker, logger }),
        };
  return assembleHost({ ...options, provider: provider ?? ptyProvider({ env }) }, { screens, ...lasting, ...seams });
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

/**
 * The terminal API on this machine, in this process, for a program that needs no protection from itself: it runs
 * every line as given, without asking. Disposing it kills what it started.
 */
export function localTerminal(
  options: Omit<NodeHostOptions, "approver"> = {},
): TerminalApi & AsyncDisposable & { dispose(): Promise<void> } {
  const host = assembleNodeHost(options, { trustsEveryCommand: true });
  const { terminal } = createTerminalClient(host.connect({ appId: "local", capabilities: ["terminal"] }).peer);
  return { ...terminal, dispose: host.dispose, [Symbol.asyncDispose]: host.dispose };
}
