import type { Approver, Grant, Provider } from "@pstdio/contract";
import { createPeer, memoryPair, type Peer, RpcError, type Transport } from "@pstdio/rpc";
import { type ExtensionContext, invoke } from "./api/extensions/context.ts";
import { UnaskedShells } from "./api/spawn/unasked-shells.ts";
import { type AllowedList, type AllowedStore, memoryAllowed } from "./approvals/allowed.ts";
import { Approvals } from "./approvals/approvals.ts";
import { type Clock, systemClock } from "./clock.ts";
import { Registry } from "./driver/registry.ts";
import { acceptGuest, type Guest, type HostParts } from "./guest.ts";
import { memoryStore } from "./history/memory-store.ts";
import type { HistoryCaps, Store } from "./history/store.ts";
import { withTemporary } from "./history/temporary.ts";
import type { Keeper } from "./keeper/keeper-link.ts";
import { type HostLimits, resolveLimits } from "./limits.ts";
import { type Logger, safeLogger } from "./logger.ts";
import { inlineScreens, type Screens } from "./screen/screens.ts";
import { type SessionActivity, Sessions } from "./session/sessions.ts";

export interface HostOptions {
  /** The device that guests start on, and that extensions use. */
  provider: Provider;
  /** Asks the user about a command. With none, and no operator connected, only declared prefixes run. */
  approver?: Approver;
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
  /** The words that the user has answered `"always"` to. */
  readonly allowed: AllowedList;
  readonly logger: Logger;
  /** Closes every connection, and resolves when every program is dead. */
  dispose(): Promise<void>;
}

/** What our own hosts replace, beside the provider. */
export interface HostSeams {
  clock?: Clock;
  screens?: Screens;
  allowed?: AllowedStore;
  createStore?(caps: HistoryCaps): Store;
  keeper?: Keeper;
  /** Every command counts as approved, and nobody is asked. */
  trustsEveryCommand?: boolean;
}

export function createHost(options: HostOptions): Host {
  return assembleHost(options, {});
}

/** A host as our own packages see it. */
export interface AssembledHost extends Host {
  /** Whether no `spawn` session is live, being stored or being followed. */
  isIdle(): boolean;
}

export function assembleHost(options: HostOptions, seams: HostSeams): AssembledHost {
  const { screens = inlineScreens, clock = systemClock, allowed = memoryAllowed(), createStore = memoryStore } = seams;
  const { keeper, trustsEveryCommand = false } = seams;
  const { provider } = options;
  const logger = safeLogger(options.logger);
  if (typeof provider?.open !== "function") throw new RpcError("invalid", "A host needs a provider");
  const life = new AbortController();
  const sessions = new Sessions(clock, logger);
  const limits = resolveLimits(options.limits);
  const registry = new Registry({
    sessions,
    screens,
    store: withTemporary(createStore(limits), memoryStore(limits)),
    quota: limits.liveSessions,
    signal: life.signal,
  });
  const approvals = new Approvals({ approver: options.approver, allowed, clock, logger, trustsEveryCommand });
  const unaskedShells = new UnaskedShells(registry, keeper);
  const parts: HostParts = {
    approvals,
    unaskedShells,
    registry,
    keeper,
    provider,
    sessions,
    limits,
    clock,
    signal: life.signal,
  };

  const dispose = async (): Promise<void> => {
    life.abort(new RpcError("closed", "The host has shut down"));
    await Promise.all([sessions.kill(() => true), registry.dispose()]);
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
    allowed: { list: () => allowed.list(), revoke: (appId, word) => allowed.revoke(appId, word) },
    isIdle: () => registry.isIdle,
    logger,
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
