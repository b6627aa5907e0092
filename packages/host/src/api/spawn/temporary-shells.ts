import { MAX_STORED_SESSIONS, type Provider } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Clock } from "../../clock.ts";
import { type AnyKeeper, runErrand } from "../../keeper/errand.ts";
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
  /** The sessions in a far keeper that this guest has used. Only the keeper knows which of them are temporary. */
  readonly #kept = new Map<string, { keeper: AnyKeeper; isStarter: boolean }>();

  constructor(gate: Gate, host: Parts) {
    this.#gate = gate;
    this.#host = host;
    gate.revocations.add((capability) => {
      if (capability === "terminal" || capability === "terminal.session")
        void ignorable(Promise.all([this.endHere(), this.endKept()]));
    });
  }

  /**
   * Notes that the guest has started or used a session. It ignores any that is not a temporary shell of the same app.
   */
  note(id: string): void {
    const { registry } = this.#host;
    if (this.#ids.has(id) || !registry.starterOf(id)) return;
    if (registry.find(id)?.appId !== this.#gate.grant.appId) return;
    for (const old of this.#ids) if (!registry.starterOf(old)) this.#ids.delete(old);
    this.#ids.add(id);
  }

  noteKept(id: string, keeper: AnyKeeper, { isStarter = false } = {}): void {
    if (!this.#kept.has(id) && this.#kept.size < MAX_STORED_SESSIONS) this.#kept.set(id, { keeper, isStarter });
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
   * The same in far keepers. It also ends the app's shells that nobody is connected to, because the host that started
   * them may be gone, with the guests that could have ended them.
   */
  async endKept(): Promise<void> {
    const { appId } = this.#gate.grant;
    const kept = [...this.#kept];
    const onDevice = this.#gate.has("terminal") ? this.#host.farKeeperOf(this.#gate.binding.provider) : undefined;
    const keepers = new Set([...kept.map(([, { keeper }]) => keeper), ...(onDevice ? [onDevice] : [])]);
    this.#kept.clear();
    await Promise.all(
      [...keepers].map((keeper) => {
        const there = kept.filter(([, each]) => each.keeper === keeper);
        const started = there.filter(([, { isStarter }]) => isStarter);
        return runErrand(
          {
            keeper,
            appId,
            run: (far) =>
              Promise.all([
                far.call("terminal.abandon", { used: there.map(([id]) => id) }),
                ...started.map(([id]) => far.call("terminal.remove", { id })),
              ]),
          },
          this.#host,
        );
      }),
    );
  }

  /** What a keeper does for `endKept`. */
  async abandon(used: string[]): Promise<void> {
    const { registry } = this.#host;
    const usedIds = new Set(used);
    const left = registry.live().filter(({ appId, session: { id }, readers }) => {
      const isOrphan = appId === this.#gate.grant.appId && registry.starterOf(id)?.aborted;
      return isOrphan && (usedIds.has(id) || readers.isEmpty);
    });
    await Promise.all(left.map(({ session }) => registry.remove(session.id)));
  }
}
