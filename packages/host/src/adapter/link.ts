import type { AdapterMethod, AdapterParams, AdapterResult } from "@pstdio/contract/internal";
import { type Peer, RpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal";
import { parseResult } from "./protocol.ts";

/** The host's line to one run of an adapter. An adapter that restarts knows nothing of what this line opened. */
export class Link {
  readonly peer: Peer;
  readonly #lost: AbortSignal;

  constructor(peer: Peer) {
    this.peer = peer;
    this.#lost = peer.signal;
  }

  /** Present once the adapter is gone. It is `failed`, since `closed` would read as the guest's own doing. */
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
