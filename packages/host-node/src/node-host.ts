import { resolve } from "node:path";
import type { ExtensionTerminalApi, Provider } from "@pstdio/contract";
import type { Host, HostOptions, SessionActivity } from "@pstdio/host";
import { type AssembledHost, assembleHost, type HostSeams, safeLogger } from "@pstdio/host/internal";
import { deferred } from "@pstdio/plumbing/async";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { type KeeperOptions, localKeeper } from "./keeper/keeper.ts";
import { ownCodeInheritance } from "./pty/environment.ts";
import { type PtyProviderOptions, ptyProvider } from "./pty/provider.ts";
import { keepOutOfSandboxes } from "./sandbox/state-folders.ts";
import { workerScreens } from "./screen/worker-screens.ts";
import { builtScript, scriptPath } from "./scripts.ts";
import { fileAllowed } from "./state/allowed.ts";
import { fileStore } from "./state/store.ts";

/** The options of `createNodeHost`, which adds to those of `createHost`. */
export interface NodeHostOptions extends Omit<HostOptions, "provider">, PtyProviderOptions {
  /**
   * The device that sessions run on. The default is `ptyProvider({ env })`, which is this machine. If you give a
   * provider, `env` has no effect.
   */
  provider?: Provider;
  /**
   * A folder in which to keep sessions, their histories and the user's "always" answers. Without it they are kept in
   * memory, and there are no background sessions. Hosts on one machine may share a folder. Its file system must have
   * file locks.
   */
  stateDir?: string;
  /** How to start the keeper, which is the process that holds background sessions. Only a bundled host needs this. */
  keeper?: KeeperOptions;
  /**
   * Your bundle of `@pstdio/host-node/screen-worker`, as a path or a `file:` URL. Only a bundled host needs this. If
   * the script is missing, screens are drawn on the main thread and a warning is logged.
   */
  screenWorker?: string | URL;
}

/**
 * Creates a host whose sessions run on this machine, unless you give it another provider. Disposing of the host kills
 * its sessions, except for background ones.
 */
export function createNodeHost(options: NodeHostOptions = {}): Host {
  return assembleNodeHost(options, {});
}

/**
 * Builds the host behind `createNodeHost`. `localTerminal` and the keeper replace some of its parts through `seams`.
 */
export function assembleNodeHost(given: NodeHostOptions, seams: Partial<HostSeams>): AssembledHost {
  const { provider, env, stateDir, keeper, screenWorker: worker, ...options } = given;
  const { limits } = options;
  const logger = safeLogger(options.logger);
  const screenWorker = worker === undefined ? undefined : scriptPath(worker, "screenWorker");
  const screens = workerScreens(() => screenWorker ?? builtScript("screen-thread.cjs"), logger);
  const lasting: Partial<HostSeams> =
    stateDir === undefined
      ? {}
      : {
          allowed: fileAllowed(stateDir, logger),
          createStore: (caps) => fileStore(resolve(stateDir), { caps, logger }),
          keeper: localKeeper({ ...keeper, stateDir, limits, screenWorker, logger }),
        };
  if (stateDir !== undefined) keepOutOfSandboxes(stateDir);
  return assembleHost({ ...options, provider: provider ?? ptyProvider({ env }) }, { screens, ...lasting, ...seams });
}

/** Owns local terminals. Each one lasts until its program exits, it is killed, or the supervisor is disposed of. */
export interface TerminalSupervisor extends AsyncDisposable {
  /** Opens sessions, in the same way as an extension's `ctx.terminal`. */
  readonly api: ExtensionTerminalApi;
  /** Lists the sessions that are doing something, so that an app can ask the user before closing them. */
  activity(): SessionActivity[];
  /** Kills every session, and resolves when they have ended. From then on, `api.openSession` throws. */
  dispose(): Promise<void>;
}

/** Gives an app that has no guests the same API as an extension's `ctx.terminal`, on this machine. */
export function createTerminalSupervisor({ logger }: Pick<HostOptions, "logger"> = {}): TerminalSupervisor {
  const host = createNodeHost({ logger });
  let api: ExtensionTerminalApi | undefined;
  const finished = deferred();
  const invocation = host.invoke((ctx) => {
    api = ctx.terminal;
    return finished.promise;
  });
  if (!api) throw new Error("The host gave its invocation no terminal");

  const dispose = async (): Promise<void> => {
    finished.resolve();
    await Promise.all([host.dispose(), invocation]);
  };
  return { api, activity: () => host.activity(), dispose, [Symbol.asyncDispose]: dispose };
}

/**
 * Gives your own program the terminal API, on a host in this process. It runs every command as given and asks for no
 * approval, so do not hand it to code that you do not trust.
 *
 * Besides a host's short list of variables, its programs inherit toolchain settings such as `JAVA_HOME`, and
 * `SSH_AUTH_SOCK`, `KUBECONFIG` and the display. API keys stay behind, unless `env` passes them on.
 *
 * Disposing of it kills the programs that it started. It works with `await using`.
 */
export function localTerminal(options: Omit<NodeHostOptions, "approver"> = {}): TerminalApi &
  AsyncDisposable & {
    /** Kills the programs that it started, and resolves when they have ended. */
    dispose(): Promise<void>;
  } {
  const host = assembleNodeHost({ ...options, env: ownCodeInheritance(options.env) }, { trustsEveryCommand: true });
  const { terminal } = createTerminalClient(
    host.connect({ appId: "local", capabilities: ["terminal", "system.console"] }).peer,
  );
  return { ...terminal, dispose: host.dispose, [Symbol.asyncDispose]: host.dispose };
}
