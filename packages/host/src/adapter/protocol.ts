import { MAX_CHUNK_BYTES, type OpenRequest } from "@pstdio/contract";
import type { Parsed } from "@pstdio/contract/internal/session";
import { adapterMethods, parse } from "@pstdio/contract/schemas";
import { type Peer, RpcError, type StreamOptions } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";

export type AdapterMethod = keyof typeof adapterMethods;
export type AdapterParams<Method extends AdapterMethod> = Parsed<(typeof adapterMethods)[Method]["params"]>;
export type AdapterResult<Method extends AdapterMethod> = Parsed<(typeof adapterMethods)[Method]["result"]>;

/** The options of a channel's output stream. It carries one acknowledged chunk at a time, as any provider does. */
export function outputStream(id: string): StreamOptions {
  return { id, window: MAX_CHUNK_BYTES, lockstep: true };
}

function parseResult<Method extends AdapterMethod>(method: Method, result: unknown): AdapterResult<Method> {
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

/** The host's connection to one run of an adapter. It ends if the adapter restarts, since that forgets its channels. */
export class Link {
  readonly peer: Peer;
  readonly #lost: AbortSignal;

  constructor(peer: Peer) {
    this.peer = peer;
    this.#lost = peer.signal;
  }

  /**
   * The error to report once the adapter is gone. Its code is `failed`, since `closed` would suggest that the guest did
   * it.
   */
  get loss(): RpcError | undefined {
    if (!this.#lost.aborted) return undefined;
    return new RpcError("failed", `The adapter is gone: ${messageOf(this.#lost.reason)}`);
  }

  async call<Method extends AdapterMethod>(
    method: Method,
    params: AdapterParams<Method>,
  ): Promise<AdapterResult<Method>> {
    try {
      this.#lost.throwIfAborted();
      return parseResult(method, await this.peer.call(method, params));
    } catch (error) {
      throw this.loss ?? error;
    }
  }
}
