import type { Grant, Provider } from "@pstdio/contract";
import { createPeer, memoryPair, type Peer, RpcError, type Transport } from "@pstdio/rpc";
import { type Clock, systemClock } from "./clock.ts";
import { type ExtensionContext, invoke } from "./extensions/context.ts";
import { acceptGuest, type Guest } from "./guest.ts";
import { type HostLimits, resolveLimits } from "./limits.ts";
import { type Logger, silentLogger } from "./logger.ts";
import { inlineScreens, type Screens } from "./screen/screens.ts";
import { type SessionActivity, Sessions } from "./session/sessions.ts";
import { Registry } from "./terminal/registry.ts";

export interface HostOptions {
  /** The device that guests start on, and that extensions use. */
  provider: Provider;
  /** Told when sessions start and end. By default nothing is logged. */
  logger?: Logger;
  limits?: Partial<HostLimits>;
}

/** The trusted side: it owns the devices, and decides what each guest may do. */
export interface Host extends AsyncDisposable {
  /** Serves a guest on `transport`, until either side closes it. */
  accept(transport: Transport, grant: Grant): Guest;
  /** Serves a guest in this process. `peer` is the guest's end. */
  connect(grant: Grant): Guest & { peer: Peer };
  /** Runs an extension's command or hook, and kills the sessions that it opened when it returns or throws. */
  invoke<Result>(run: (ctx: ExtensionContext) => Result | Promise<Result>): Promise<Result>;
  /** The sessions that closing would interrupt. */
  activity(): SessionActivity[];
  readonly logger: Logger;
  /** Closes every connection, and resolves when every program is dead. */
  dispose(): Promise<void>;
}

/** What our own hosts replace, beside the provider. */
export interface HostSeams {
  clock?: Clock;
  screens?: Screens;
}

/** What a host's APIs share. */
export interface HostParts {
  readonly provider: Provider;
  readonly sessions: Sessions;
  readonly registry: Registry;
  readonly limits: HostLimits;
  readonly clock: Clock;
  /** Fires when the host is disposed. */
  readonly signal: AbortSignal;
}

export function createHost(options: HostOptions): Host {
  return assembleHost(options, {});
}

export function assembleHost(options: HostOptions, { screens = inlineScreens, clock = systemClock }: HostSeams): Host {
  const { provider, logger = silentLogger } = options;
  if (typeof provider?.open !== "function") throw new RpcError("invalid", "A host needs a provider");
  const life = new AbortController();
  const sessions = new Sessions(clock, logger);
  const limits = resolveLimits(options.limits);
  const registry = new Registry({ sessions, screens, quota: limits.liveSessions, signal: life.signal });
  const parts: HostParts = { registry, provider, sessions, limits, clock, signal: life.signal };

  const dispose = async (): Promise<void> => {
    life.abort(new RpcError("closed", "The host has shut down"));
    await sessions.kill(() => true);
    await screens.dispose?.();
  };
  return {
    accept: (transport, grant) => acceptGuest(parts, transport, grant),
    connect(grant) {
      const [near, far] = memoryPair();
      return { ...acceptGuest(parts, near, grant), peer: createPeer(far) };
    },
    invoke: (run) => invoke(parts, run),
    activity: () => sessions.activity(),
    logger,
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
