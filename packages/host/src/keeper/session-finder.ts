import { type Peer, RpcError } from "@pstdio/rpc";
import { DrivenSession } from "../registry/driven-session.ts";
import type { Registry } from "../registry/registry.ts";
import { type Access, maySee } from "./access.ts";
import type { FarLink } from "./far/far-link.ts";
import type { KeeperLink } from "./keeper-link.ts";

/** A session of this host, or the connection to the keeper that has it, on this machine or on the guest's device. */
export type Place = DrivenSession | Peer | FarLink;

function unknownSession(): RpcError {
  return new RpcError("closed", "This app has no such session", undefined, "unknown-session");
}

/** Finds a guest's sessions: in this host, in the keeper, or ended and in the store. */
export class SessionFinder {
  readonly #access: Access;
  readonly #registry: Registry;
  readonly #keeper: KeeperLink;
  readonly #far: () => FarLink | undefined;
  readonly #searches = new Map<string, Promise<Place>>();
  /** The sessions found so far on the latest connection to the keeper. */
  #kept: { peer: Peer; ids: Set<string> } | undefined;

  constructor(access: Access, registry: Registry, keeper: KeeperLink, far: () => FarLink | undefined) {
    this.#access = access;
    this.#registry = registry;
    this.#keeper = keeper;
    this.#far = far;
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
    const far = this.#far();
    if (far?.knows(id)) return use(far);

    const started = this.#search(id);
    this.#searches.set(id, started);
    const forget = (): boolean => this.#searches.delete(id);
    void started.then(forget, forget);
    return started.then(use);
  }

  async #search(id: string, isLastTry = false): Promise<Place> {
    if (this.#registry.hasExpired(this.#access.appId, id)) {
      const message = "The temporary shell has expired, because it was idle and nobody was viewing it";
      throw new RpcError("closed", message, { expired: true }, "unknown-session");
    }
    const stored = await this.#registry.store.find(id);
    if (stored && !maySee(this.#access, stored)) throw unknownSession();
    // The store lacks a temporary shell of the keeper, and any session if the disk is full or its files were deleted.
    const kept = stored?.isHeld || stored?.exit ? undefined : await this.#keeper.ask("terminal.describe", { id });
    const isKept = stored ? stored.isHeld || kept?.live : kept;
    if (!isKept && !stored) return this.#far() ?? Promise.reject(unknownSession());
    if (!isKept) return this.#registry.restore(id);
    const peer = await this.#keeper.connect();
    // The keeper may have ended the session and exited since the store was read, so search once more.
    if (!peer && !isLastTry) return this.#search(id, true);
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
