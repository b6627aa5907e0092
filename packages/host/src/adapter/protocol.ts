import { MAX_CHUNK_BYTES, type OpenRequest } from "@pstdio/contract";
import type { AdapterMethod, AdapterResult } from "@pstdio/contract/internal";
import { adapterMethods, parse } from "@pstdio/contract/schemas";
import { RpcError, type StreamOptions } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal";

/** A channel's output: one acknowledged chunk at a time, as from any provider. */
export function outputStream(id: string): StreamOptions {
  return { id, window: MAX_CHUNK_BYTES, lockstep: true };
}

export function parseResult<Method extends AdapterMethod>(method: Method, result: unknown): AdapterResult<Method> {
  try {
    return parse(adapterMethods[method].result, result, "the result") as AdapterResult<Method>;
  } catch (error) {
    throw new RpcError("failed", `The adapter gave a bad answer to ${method}: ${messageOf(error)}`);
  }
}

export function requireAbility(capabilities: readonly string[], request: OpenRequest): void {
  const ability = request.command ? "programs" : "terminal";
  if (!capabilities.includes(ability)) {
    throw new RpcError("unavailable", `The device lacks the capability "${ability}"`);
  }
}
