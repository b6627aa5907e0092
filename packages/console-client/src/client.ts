import type { Environment, HostCaller } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";
import { Handlers, ignorable } from "@pstdio/rpc/internal/async";
import { type DeviceConsole, deviceConsole } from "./device-console.ts";

export interface ConsoleOptions {
  /** From `environment.get`. One that is no longer current is `closed`. */
  binding: string | null;
  /** From 2 to 500. The default is 80. */
  cols?: number;
  /** From 2 to 300. The default is 24. */
  rows?: number;
}

export interface ConsoleClient {
  readonly environment: {
    get(signal?: AbortSignal): Promise<Environment>;
    /** Hears each change of connection, binding or visibility, and returns the unsubscribe. */
    onChange(handler: (environment: Environment) => void): () => void;
  };
  readonly console: {
    /** Opens a console on the bound device. `signal` governs its whole life: an abort closes it at any time. */
    open(options: ConsoleOptions, signal?: AbortSignal): Promise<DeviceConsole>;
  };
}

/** A peer has one handler for a method, so its clients share theirs. */
const changesByPeer = new WeakMap<Peer, Handlers<[Environment]>>();

/** Raw byte streams to the host's devices, for a guest that holds `system.console`. */
export function createConsoleClient(peer: Peer): ConsoleClient {
  const host: HostCaller = peer;
  const changes = changesByPeer.get(peer) ?? new Handlers();
  changesByPeer.set(peer, changes);
  peer.handle<Environment>("environment.changed", (environment) => void changes.emit(environment));

  return {
    environment: {
      get: (signal) => host.call("environment.get", {}, { signal }),
      onChange: (handler) => changes.add(handler),
    },
    console: {
      async open(options, signal) {
        const discard = ({ id }: { id: string }): unknown => ignorable(host.call("console.close", { id }));
        return deviceConsole(peer, await host.call("console.open", options, { signal, discard }), signal);
      },
    },
  };
}
