import type { CallOptions } from "@pstdio/rpc";
import type { z } from "zod/mini";
import type { hostMethods } from "./schemas/methods.ts";
import type { sessionMethods } from "./schemas/sessions.ts";

/** The name of a method that a host serves. */
export type HostMethod = keyof typeof hostMethods;

/** The name of a method that acts on one driven session. */
export type SessionMethod = keyof typeof sessionMethods;

/** The name of a method whose declaration has these members, as in `MethodWith<{ kind: "reads" }>`. */
export type MethodWith<Members> = {
  [Method in HostMethod]: (typeof hostMethods)[Method] extends Members ? Method : never;
}[HostMethod];

/** The params that a host's method takes. */
export type ParamsOf<Method extends HostMethod> = z.input<(typeof hostMethods)[Method]["params"]>;

/** The result that a host's method gives. */
export type ResultOf<Method extends HostMethod> = z.output<(typeof hostMethods)[Method]["result"]>;

/** The result of the wire method `terminal.wait`, on which a handle's `waitFor`, `submit` and `run` are built. */
export type WaitResult = ResultOf<"terminal.wait">;

/** A peer whose calls are typed by the contract, so that a wrong method or field does not compile. Any `Peer` fits. */
export interface HostCaller {
  /** Calls one of the host's methods. It rejects with an `RpcError`. */
  call<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
    options?: CallOptions<ResultOf<Method>>,
  ): Promise<ResultOf<Method>>;
}

/** The device that the host has pointed a guest at, and the state of the guest's window. */
export type Environment = {
  /** The version of the host's methods. */
  apiVersion: 1;
  /**
   * - `"local"`: the guest is on the host's own provider, where every guest starts.
   * - `"connected"`: the host has bound the guest to another provider.
   * - `"review-required"`: the host has chosen another provider, and has yet to accept the change.
   * - `"disconnected"`: the guest has no device.
   */
  connection: "local" | "connected" | "review-required" | "disconnected";
  /** The token that `console.open` takes, or `null` while there is no device. A change of it closes every console. */
  binding: string | null;
  /** Whether the host is showing the guest's window. */
  visible: boolean;
  /** What the device can do. Consoles need `"terminal"`, and running a command needs `"programs"`. */
  capabilities: string[];
};
