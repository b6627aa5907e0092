import type { CallOptions } from "@pstdio/rpc";
import type { z } from "zod/mini";
import type { environment } from "./schemas/console.ts";
import type { hostMethods } from "./schemas/methods.ts";

/** The name of a method that a host serves. */
export type HostMethod = keyof typeof hostMethods;

/** What a host's method takes. */
export type ParamsOf<Method extends HostMethod> = z.input<(typeof hostMethods)[Method]["params"]>;

/** What a host's method gives. */
export type ResultOf<Method extends HostMethod> = z.output<(typeof hostMethods)[Method]["result"]>;

/** A peer seen through the contract, so that a wrong method or field does not compile. Any `Peer` is one. */
export interface HostCaller {
  call<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
    options?: CallOptions<ResultOf<Method>>,
  ): Promise<ResultOf<Method>>;
}

/** Where the host has pointed a guest: its `binding` to a device, if any, and that device's `capabilities`. */
export type Environment = z.output<typeof environment>;
