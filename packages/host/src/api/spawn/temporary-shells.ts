import { type HostCaller, MAX_STORED_SESSIONS, type Provider } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import { type AnyKeeper, runErrand } from "../../keeper/errand.ts";
import type { FarLink } from "../../keeper/far/far-link.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Gate } from "../gate.ts";

interface Parts {
  registry: Registry;
  clock: Clock;
  signal: AbortSignal;
  farKeeperOf(device: Provider | undefined): AnyKeeper | undefined;
}

/** One guest's temporary shells. They outlast its connection, and end when the app disposes of it or revokes it. */
export class TemporaryShells {
  readonly #gate: Gate;
  readonly #host: Parts;
  readonly #ids = new Set<string>();
  /** The far keepers that this guest has used, each with the temporary shells that the guest started there. */
  readonly #kept = new Map<AnyKeeper, string[]>();

  constructor(gate: Gate, host: Parts, far: () => FarLink | undefined) {
    this.#gate = gate;
    this.#host = host;
    gate.revocations.add((capability) => {
      if (capability !== "terminal" && capability !== "terminal.session") return;
      void ignorable(Promise.all([this.endHere(), this.endKept()]));
      // A guest that is left with `terminal.watch` is no longer a user of the shells that live on.
      if (gate.isWatcher) {
        for (const id of this.#ids) host.registry.usersOf(id)?.delete(gate.peer.signal);
        this.#ids.clear();
      }
      // A guest that keeps its connection to the keeper counts as a user there, unless it gives its shells up itself.
      if (gate.has("terminal") && !gate.peer.signal.aborted)
        far()
          ?.forward("terminal.abandon", {})
          .catch(() => {});
    });
  }

  /**
   * Notes that the guest has started or used a session. It ignores any that is not a temporary shell of the same app.
   */
  note(id: string): void {
    if (this.#gate.isWatcher) return;
    const { registry } = this.#host;
    const { signal } = this.#gate.peer;
    const users = registry.usersOf(id);
    if (!users || (this.#ids.has(id) && users.has(signal))) return;
    if (registry.find(id)?.appId !== this.#gate.grant.appId) return;
    for (const old of this.#ids) if (!registry.starterOf(old)) this.#ids.delete(old);
    for (const user of users) if (user.aborted) users.delete(user);
    this.#ids.add(id);
    users.add(signal);
  }

  /** Notes that the guest has used a far keeper, perhaps to start a temporary shell. */
  noteKept(keeper: AnyKeeper, startedId?: string): void {
    if (this.#gate.isWatcher) return;
    const started = this.#kept.get(keeper) ?? [];
    this.#kept.set(keeper, startedId ? [...started, startedId].slice(-MAX_STORED_SESSIONS) : started);
  }

  /**
   * Ends the shells that this guest started, and those that it has taken over from a lost connection, as after a
   * reload. A shell whose starter is still connected is only being watched, and lives on.
   */
  async endHere(): Promise<void> {
    const { registry } = this.#host;
    const isOwn = (starter: AbortSignal | undefined): boolean =>
      starter === this.#gate.peer.signal || starter?.aborted === true;
    const own = [...this.#ids].filter((id) => isOwn(registry.starterOf(id)));
    await Promise.all(own.map((id) => registry.remove(id)));
  }

  /**
   * Ends the shells that this guest started in far keepers, and the app's other shells there that no connected guest
   * is using. The host that started those may be gone, with the guests that could have ended them.
   */
  async endKept(): Promise<void> {
    const { grant, binding } = this.#gate;
    const onDevice = this.#gate.has("terminal") ? this.#host.farKeeperOf(binding.provider) : undefined;
    if (onDevice) this.noteKept(onDevice);
    const errands = [...this.#kept].map(([keeper, started]) => {
      const run = (far: HostCaller): Promise<unknown> =>
        Promise.all([far.call("terminal.abandon", {}), ...started.map((id) => far.call("terminal.remove", { id }))]);
      return runErrand({ keeper, appId: grant.appId, run }, this.#host);
    });
    this.#kept.clear();
    await Promise.all(errands);
  }

  /**
   * The keeper's side of `endKept`: it removes the app's shells that no other connected guest has used. Whether a
   * shell's starter has gone would be the wrong test, since a lost link disconnects every starter.
   */
  async abandon(): Promise<void> {
    const { registry } = this.#host;
    const { grant, peer } = this.#gate;
    const unused = registry.live().filter(({ appId, session: { id } }) => {
      const users = appId === grant.appId && registry.usersOf(id);
      return users && [...users].every((user) => user.aborted || user === peer.signal);
    });
    await Promise.all(unused.map(({ session }) => registry.remove(session.id)));
  }
}
