import { ignorable } from "@pstdio/rpc/internal/async";
import type { Registry } from "../../driver/registry.ts";
import type { Gate } from "../gate.ts";

/** One guest's temporary shells. They outlast its connection, and end when the app disposes of it or revokes it. */
export class TemporaryShells {
  readonly #gate: Gate;
  readonly #registry: Registry;
  readonly #ids = new Set<string>();

  constructor(gate: Gate, registry: Registry) {
    this.#gate = gate;
    this.#registry = registry;
    gate.revocations.add((capability) => {
      if (capability === "terminal" || capability === "terminal.session") void ignorable(this.end());
    });
  }

  /** Notes a session that the guest has started or is using. It may be no temporary one. */
  note(id: string): void {
    if (this.#ids.has(id) || !this.#registry.starterOf(id)) return;
    if (this.#registry.find(id)?.appId !== this.#gate.grant.appId) return;
    for (const old of this.#ids) if (!this.#registry.starterOf(old)) this.#ids.delete(old);
    this.#ids.add(id);
  }

  /** After a reload a shell is the new guest's. While its starter is still connected, it is only being watched. */
  async end(): Promise<void> {
    const isOwn = (starter: AbortSignal | undefined): boolean =>
      starter === this.#gate.peer.signal || starter?.aborted === true;
    const own = [...this.#ids].filter((id) => isOwn(this.#registry.starterOf(id)));
    await Promise.all(own.map((id) => this.#registry.remove(id)));
  }
}
