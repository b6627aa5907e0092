import type { Grant, HostMethod, ParamsOf, Provider, ResultOf } from "@pstdio/contract";
import { onAbort } from "@pstdio/plumbing/async";
import { type CallOptions, isRpcError, type Peer, RpcError, relayStream } from "@pstdio/rpc";
import { type Access, grantFor } from "./access.ts";

/**
 * The process that holds background sessions. It is a host of its own, on the same store, that trusts every command:
 * this host has done the checking, and forwards a guest's calls and streams to it unchanged.
 */
export interface Keeper {
  /** Whether the keeper's programs run on the same device as this provider's. */
  serves(provider: Provider): boolean;
  /** Adds to a request what only this host knows: its default folder, and the variables that a program inherits. */
  complete(params: ParamsOf<"terminal.spawn">, provider: Provider): ParamsOf<"terminal.spawn">;
  /**
   * Opens a connection on which the keeper serves one guest with this grant. If no keeper is running, it starts one
   * when `start` is set, and otherwise resolves `undefined`. With `start`, an idle keeper waits a moment for the
   * caller's spawn. `signal` gives up the attempt, and has no effect on a connection that has opened.
   */
  connect(grant: Grant, options: { start: boolean; signal?: AbortSignal }): Promise<Peer | undefined>;
  /**
   * Asks an idle keeper not to exit, because a spawn is about to come on an existing connection. Once this resolves,
   * either the keeper will stay or `peer` is closed.
   */
  detain(peer: Peer): Promise<void>;
}

const NEWER_FIELDS = ["person", "approved", "view"];

/** One guest's connection to the keeper. It closes when the guest loses its access to sessions. */
export class KeeperLink {
  readonly #access: Access;
  readonly #keeper: Keeper | undefined;
  #peer: Peer | undefined;
  #connecting: Promise<Peer | undefined> | undefined;

  constructor(access: Access, keeper: Keeper | undefined) {
    this.#access = access;
    this.#keeper = keeper;
  }

  /** Whether the guest may act on what the keeper runs. */
  get isOnDevice(): boolean {
    const provider = this.#access.device();
    return this.#access.isOperator() || (provider !== undefined && this.#keeper?.serves(provider) === true);
  }

  /** Gives the connection, or `undefined` if no keeper is running and `start` is not set. */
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

  /** The keeper's answer, or `undefined` if there is no keeper for this guest's device, or it has just gone. */
  async ask<Method extends HostMethod>(
    method: Method,
    params: ParamsOf<Method>,
  ): Promise<ResultOf<Method> | undefined> {
    const peer = this.isOnDevice ? await this.connect() : undefined;
    return (
      peer &&
      this.forward(peer, method, params).catch((error) => {
        if (peer.signal.aborted && isRpcError(error, "closed")) return undefined;
        throw error;
      })
    );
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
      // A keeper outlives an upgrade. An older one has no timelines, and refuses the newer fields before it does anything.
      if (method === "terminal.timeline" && isRpcError(error, "unavailable") && !error.reason)
        return { entries: [] } as ResultOf<"terminal.timeline"> as ResultOf<Method>;
      const field = isRpcError(error, "invalid") && Object(error.data).field;
      if (field === "inMemory")
        throw new RpcError("unavailable", "The running keeper is of an earlier release, which stores every history");
      if (!NEWER_FIELDS.includes(field) || !(field in params)) throw error;
      const rest = Object.entries(params).filter(([name]) => name !== field);
      return this.forward(peer, method, Object.fromEntries(rest) as ParamsOf<Method>, options);
    }
  }

  /**
   * Relays a stream from the keeper to the guest. The keeper may exit before a busy host has read all of it. The guest
   * is then told that it can reopen the stream, and gets the rest from the store.
   */
  #relay(peer: Peer, stream: string): () => void {
    const hold = this.#access.hold();
    const loss = (): Error =>
      hold.aborted ? peer.signal.reason : new RpcError("closed", peer.signal.reason.message, { canReopen: true });
    return relayStream(peer, this.#access.peer, stream, loss);
  }

  async #open(start: boolean): Promise<Peer | undefined> {
    const hold = this.#access.hold();
    const peer = await this.#keeper?.connect(grantFor(this.#access), { start, signal: hold });
    if (peer) void peer.closed.then(onAbort(hold, () => peer.close(hold.reason)));
    this.#peer = peer;
    return peer;
  }
}
