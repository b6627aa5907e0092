import type { Capability, HostMethod, ParamsOf, ResultOf } from "@pstdio/contract";
import { type CallOptions, type Peer, RpcError } from "@pstdio/rpc";
import { onAbort, relayStream } from "@pstdio/rpc/internal";
import type { Gate } from "../gate.ts";
import type { Keeper } from "./keeper.ts";
import { holdOf } from "./rights.ts";

/** One guest's connection to the keeper. It lasts no longer than the guest's hold on its sessions. */
export class KeeperLink {
  readonly #gate: Gate;
  readonly #keeper: Keeper | undefined;
  #peer: Peer | undefined;
  #connecting: Promise<Peer | undefined> | undefined;

  constructor(gate: Gate, keeper: Keeper | undefined) {
    this.#gate = gate;
    this.#keeper = keeper;
  }

  /** Whether the guest may act on what the keeper runs. */
  get isOnDevice(): boolean {
    const { provider } = this.#gate.binding;
    return this.#gate.has("operator") || (provider !== undefined && this.#keeper?.serves(provider) === true);
  }

  /** `undefined` if no keeper is running and none was to be started. */
  async connect({ start }: { start: boolean } = { start: false }): Promise<Peer | undefined> {
    if (start && this.#peer) await this.#keeper?.detain(this.#peer);
    while (!this.#peer || this.#peer.signal.aborted) {
      const isOwnAttempt = !this.#connecting;
      this.#connecting ??= this.#open(start).finally(() => {
        this.#connecting = undefined;
      });
      const peer = await this.#connecting;
      if (isOwnAttempt || !start) return peer;
    }
    return this.#peer;
  }

  /** Passes a call on unchanged, and with it the stream that it opens. */
  async forward<Method extends HostMethod>(
    peer: Peer,
    method: Method,
    params: ParamsOf<Method>,
    options?: CallOptions<ResultOf<Method>>,
  ): Promise<ResultOf<Method>> {
    const { stream } = params as { stream?: string };
    const stopRelaying = stream === undefined ? undefined : this.#relay(peer, stream);
    try {
      return await peer.call(method, params, options);
    } catch (error) {
      stopRelaying?.();
      throw error;
    }
  }

  /** A keeper can leave before a busy host has read all that it sent. The rest is in the store, for a guest that asks. */
  #relay(peer: Peer, stream: string): () => void {
    const hold = holdOf(this.#gate);
    const loss = (): Error =>
      hold.aborted ? peer.signal.reason : new RpcError("closed", peer.signal.reason.message, { canReopen: true });
    return relayStream(peer, this.#gate.peer, stream, loss);
  }

  async #open(start: boolean): Promise<Peer | undefined> {
    const gate = this.#gate;
    const hold = holdOf(gate);
    const capabilities: Capability[] = gate.has("operator") ? ["terminal", "operator"] : ["terminal"];
    const peer = await this.#keeper?.connect({ appId: gate.grant.appId, capabilities }, { start });
    if (peer) void peer.closed.then(onAbort(hold, () => peer.close(hold.reason)));
    this.#peer = peer;
    return peer;
  }
}
