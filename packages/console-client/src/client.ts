import type { Environment, HostCaller } from "@pstdio/contract";
import { Handlers, ignorable } from "@pstdio/plumbing/async";
import type { Peer } from "@pstdio/rpc";
import { type DeviceConsole, deviceConsole } from "./device-console.ts";

/** The options of `console.open`. */
export interface ConsoleOptions {
  /**
   * The device to open: the `binding` from `environment.get`. If it is no longer current, `open` rejects with `closed`.
   */
  binding: string | null;
  /** The width, from 2 to 500. The default is 80. */
  cols?: number;
  /** The height, from 2 to 300. The default is 24. */
  rows?: number;
}

/** A guest's access to the raw bytes of a device, as `createConsoleClient` gives it. */
export interface ConsoleClient {
  /** Describes the device that the host has bound this window to. */
  readonly environment: {
    /** The current connection, binding, visibility and capabilities. */
    get(signal?: AbortSignal): Promise<Environment>;
    /**
     * Calls `handler` when the connection, the binding or the visibility changes, and returns a function that
     * unsubscribes. A new binding closes this window's consoles.
     */
    onChange(handler: (environment: Environment) => void): () => void;
  };
  /** Opens consoles on the bound device. */
  readonly console: {
    /**
     * Opens a console. `signal` closes it whenever it fires, even after this call has resolved.
     *
     * It rejects with `denied` without the `system.console` capability, with `unavailable` if the device has no
     * terminal, and with `busy` if the window already has 16 consoles, counting those that are still closing.
     */
    open(options: ConsoleOptions, signal?: AbortSignal): Promise<DeviceConsole>;
  };
}

/** A peer can have only one handler for a method, so all the clients on a peer share one list of listeners. */
const changesByPeer = new WeakMap<Peer, Handlers<[Environment]>>();

/** Creates the client for a guest that holds the `system.console` capability. */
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
