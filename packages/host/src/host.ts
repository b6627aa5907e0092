import type { Approver, Grant, Provider } from "@pstdio/contract";
import { createPeer, memoryPair, type Peer, RpcError, type Transport } from "@pstdio/rpc";
import { type ExtensionContext, invoke } from "./api/extensions/context.ts";
import { UnaskedShells } from "./api/spawn/unasked-shells.ts";
import { type AllowedList, type AllowedStore, memoryAllowed } from "./approvals/allowed.ts";
import { Approvals } from "./approvals/approvals.ts";
import { type Clock, systemClock } from "./clock.ts";
import { acceptGuest, type Guest, type HostParts } from "./guest.ts";
import { memoryStore } from "./history/memory-store.ts";
import type { HistoryCaps, Store } from "./history/store.ts";
import { withTemporary } from "./history/temporary.ts";
import { farKeepers } from "./keeper/far/far-keeper.ts";
import type { Keeper } from "./keeper/keeper-link.ts";
import { createShares, type HostLimits, resolveLimits } from "./limits.ts";
import { type Logger, safeLogger } from "./logger.ts";
import { Registry, type TraceRecorder } from "./registry/registry.ts";
import type { Screens } from "./screen/screens.ts";
import { type SessionActivity, Sessions } from "./session/sessions.ts";

/** The options of `createHost`. */
export interface HostOptions {
  /** The device that every guest starts on, and that extensions use. `guest.bind` points one guest at another. */
  provider: Provider;
  /**
   * Asks the user whether a command may run. With no approver and no operator connected, only a grant's
   * `terminalCommandPrefixes` run.
   */
  approver?: Approver;
  /** Is told when sessions start and end, and about failures. By default nothing is logged. */
  logger?: Logger;
  /**
   * Quotas to use in place of the defaults. Each must be an integer of 1 or more, and an unknown name throws `invalid`.
   */
  limits?: Partial<HostLimits>;
}

/** The trusted side, which owns the devices and decides what each guest may do. Disposing of it calls `dispose`. */
export interface Host extends AsyncDisposable {
  /** Serves a guest on `transport` until either side closes it. It throws `invalid` for a malformed grant. */
  accept(transport: Transport, grant: Grant): Guest;
  /** Serves a guest in this process. Make the guest's clients from the `peer` of the result. */
  connect(grant: Grant): Guest & { peer: Peer };
  /** Runs an extension's command or hook, and kills the sessions that it opened when it returns or throws. */
  invoke<Result>(run: (ctx: ExtensionContext) => Result | Promise<Result>): Promise<Result>;
  /**
   * Lists the sessions that closing the host would interrupt, so that you can ask the user first. A shell at its prompt
   * is left out, even with stopped or background jobs. Anything else is listed, including what the host cannot judge.
   */
  activity(): SessionActivity[];
  /** The words that the user has answered `"always"` to. */
  readonly allowed: AllowedList;
  /** The logger from the options, wrapped so that it never throws. With none given, it discards every line. */
  readonly logger: Logger;
  /**
   * Closes every connection and kills every program, apart from background sessions. It resolves when the programs are
   * dead and their histories are stored.
   */
  dispose(): Promise<void>;
}

/** The parts that the Node host and the mock replace, beside the provider. */
export interface HostSeams {
  clock?: Clock;
  screens: Screens;
  allowed?: AllowedStore;
  createStore?(caps: HistoryCaps): Store;
  keeper?: Keeper;
  recordTrace?: TraceRecorder;
  /** Every command counts as approved, and nobody is asked. */
  trustsEveryCommand?: boolean;
}

/** A host as our own packages see it. */
export interface AssembledHost extends Host {
  /** Whether no `spawn` session is live, being stored or being followed. */
  isIdle(): boolean;
  /** Whether some history would be lost with this process. */
  hasHistoryInMemory(): Promise<boolean>;
}

export function assembleHost(options: HostOptions, seams: HostSeams): AssembledHost {
  const { screens, clock = systemClock, allowed = memoryAllowed(), createStore = memoryStore } = seams;
  const { keeper, trustsEveryCommand = false } = seams;
  const { provider } = options;
  const logger = safeLogger(options.logger);
  if (typeof provider?.open !== "function") throw new RpcError("invalid", "A host needs a provider");
  const life = new AbortController();
  const sessions = new Sessions(clock, logger);
  const limits = resolveLimits(options.limits);
  const shares = createShares(limits);
  const memory = memoryStore(limits);
  const registry = new Registry({
    sessions,
    screens,
    store: withTemporary(createStore(limits), memory),
    memory,
    shares,
    signal: life.signal,
    recordTrace: seams.recordTrace,
  });
  const approvals = new Approvals({
    approver: options.approver,
    allowed,
    clock,
    logger,
    trustsEveryCommand,
    share: shares.approvals,
  });
  const unaskedShells = new UnaskedShells(registry, { clock, signal: life.signal });
  const far = farKeepers(clock, life.signal);
  const parts: HostParts = {
    approvals,
    unaskedShells,
    registry,
    keeper,
    farKeeperOf: far.of,
    provider,
    sessions,
    limits,
    shares,
    clock,
    signal: life.signal,
  };

  const dispose = async (): Promise<void> => {
    life.abort(new RpcError("closed", "The host has shut down"));
    await Promise.all([sessions.kill(() => true), registry.dispose(), far.dispose()]);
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
    hasHistoryInMemory: async () => (await registry.inMemory()).length > 0,
    logger,
    dispose,
    [Symbol.asyncDispose]: dispose,
  };
}
