import { ignorable } from "@pstdio/plumbing/async";
import type { Registry } from "../../registry/registry.ts";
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

  /**
   * Notes that the guest has started or used a session. It ignores any that is not a temporary shell of the same app.
   */
  note(id: string): void {
    if (this.#ids.has(id) || !this.#registry.starterOf(id)) return;
    if (this.#registry.find(id)?.appId !== this.#gate.grant.appId) return;
    for (const old of this.#ids) if (!this.#registry.starterOf(old)) this.#ids.delete(old);
    this.#ids.add(id);
  }

  /**
   * Ends the shells that this guest started, and those that it has taken over from a lost connection, as after a
   * reload. A shell whose starter is still connected is only being watched, and lives on.
   */
  async end(): Promise<void> {
    const isOwn = (starter: AbortSignal | undefined): boolean =>
      starter === this.#gate.peer.signal || starter?.aborted === true;
    const own = [...this.#ids].filter((id) => isOwn(this.#registry.starterOf(id)));
    await Promise.all(own.map((id) => this.#registry.remove(id)));
  }
}
