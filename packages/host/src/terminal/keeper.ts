import type { Grant, ParamsOf, Provider } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";

/**
 * The process that holds background sessions. It is a host of its own, on the same store, that trusts every command:
 * this host has done the checking, and forwards a guest's calls and streams to it unchanged.
 */
export interface Keeper {
  /** Whether the keeper's programs run on the same device as this provider's. */
  serves(provider: Provider): boolean;
  /** The request with what only this host knows filled in: its folder, and the variables that a program inherits. */
  complete(params: ParamsOf<"terminal.spawn">, provider: Provider): ParamsOf<"terminal.spawn">;
  /**
   * A connection on which the keeper serves one guest with this grant. If no keeper is running, it starts one when
   * `start` is set, and otherwise resolves `undefined`. The keeper stays for a moment, until the caller has spawned.
   */
  connect(grant: Grant, options: { start: boolean }): Promise<Peer | undefined>;
  /** Asks an idle keeper to stay for a spawn on an older connection. Afterwards it will, or `peer` is closed. */
  detain(peer: Peer): Promise<void>;
}
