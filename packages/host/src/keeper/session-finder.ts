import { type Peer, RpcError } from "@pstdio/rpc";
import { DrivenSession } from "../registry/driven-session.ts";
import type { Registry } from "../registry/registry.ts";
import { type Access, maySee } from "./access.ts";
import type { KeeperLink } from "./keeper-link.ts";

/** A session of this host, or the connection to the keeper that has it. */
export type Place = DrivenSession | Peer;

function unknownSession(): RpcError {
  return new RpcError("closed", "This app has no such session", undefined, "unknown-session");
}

/** Finds a guest's sessions: in this host, in the keeper, or ended and in the store. */
export class SessionFinder {
  readonly #access: Access;
  readonly #registry: Registry;
  readonly #keeper: KeeperLink;
  readonly #searches = new Map<string, Promise<Place>>();
  /** The sessions found so far on the latest connection to the keeper. */
  #kept: { peer: Peer; ids: Set<string> } | undefined;

  constructor(access: Access, registry: Registry, keeper: KeeperLink) {
    this.#access = access;
    this.#registry = registry;
    this.#keeper = keeper;
  }

  /**
   * Whether the guest may act on a session of this host. A live one must be on the guest's device, except for an
   * operator.
   */
  reaches(driven: DrivenSession): boolean {
    const [bound, { provider }] = [this.#access.device(), driven];
    const isOnDevice = provider === bound || (provider?.id !== undefined && provider.id === bound?.id);
    return maySee(this.#access, driven) && (driven.hasEnded || isOnDevice || this.#access.isOperator());
  }

  /** Calls `use` with the session's place. Uses of one session keep their order, even while it is being looked for. */
  at<Result>(id: string, use: (place: Place) => Result | Promise<Result>): Result | Promise<Result> {
    const search = this.#searches.get(id);
    if (search) return search.then(use);
    const driven = this.#registry.find(id);
    if (driven && !this.reaches(driven)) throw unknownSession();
    if (driven) return use(driven);
    if (this.#kept?.ids.has(id) && !this.#kept.peer.signal.aborted) return use(this.#kept.peer);

    const started = this.#search(id);
    this.#searches.set(id, started);
    const forget = (): boolean => this.#searches.delete(id);
    void started.then(forget, forget);
    return started.then(use);
  }

  async #search(id: string, isLastLook = false): Promise<Place> {
    if (this.#registry.hasExpired(this.#access.appId, id)) {
      const message = "The temporary shell has expired, because it was idle and nobody was viewing it";
      throw new RpcError("closed", message, { expired: true }, "unknown-session");
    }
    const stored = await this.#registry.store.find(id);
    if (stored && !maySee(this.#access, stored)) throw unknownSession();
    // A session can be missing from the store if the disk is full or its files were deleted, so ask the keeper too.
    const isKept = stored?.isHeld || (!stored?.exit && (await this.#keeper.ask("terminal.describe", { id }))?.live);
    if (!isKept && !stored) throw unknownSession();
    if (!isKept) return this.#registry.restore(id);
    const peer = await this.#keeper.connect();
    // The keeper may have ended the session and exited since the store was read, so look once more.
    if (!peer && !isLastLook) return this.#search(id, true);
    if (!peer) throw new RpcError("busy", "Another running host holds this session", undefined, "elsewhere");
    if (!this.#keeper.isOnDevice) throw unknownSession();
    if (this.#kept?.peer !== peer) this.#kept = { peer, ids: new Set() };
    this.#kept.ids.add(id);
    return peer;
  }
}

export function isHere(place: Place): place is DrivenSession {
  return place instanceof DrivenSession;
}
