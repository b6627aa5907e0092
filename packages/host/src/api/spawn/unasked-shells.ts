import { MAX_STORED_SESSIONS } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import type { Keeper } from "../../keeper/keeper-link.ts";
import type { Registry } from "../../registry/registry.ts";

/**
 * The shells that apps started without approval, because they held `terminal.session`. They end with that capability.
 */
export class UnaskedShells {
  readonly #registry: Registry;
  readonly #keeper: Keeper | undefined;
  readonly #idsByApp = new Map<string, string[]>();

  constructor(registry: Registry, keeper: Keeper | undefined) {
    this.#registry = registry;
    this.#keeper = keeper;
  }

  add(appId: string, id: string): void {
    const mayBeLive = (this.#idsByApp.get(appId) ?? []).filter((each) => !this.#registry.find(each)?.hasEnded);
    this.#idsByApp.set(appId, [...mayBeLive, id].slice(-MAX_STORED_SESSIONS));
  }

  end(appId: string): void {
    const ids = this.#idsByApp.get(appId) ?? [];
    this.#idsByApp.delete(appId);
    for (const id of ids) void this.#registry.find(id)?.kill();
    const elsewhere = ids.filter((id) => !this.#registry.find(id));
    if (elsewhere.length > 0) void ignorable(this.#endKept(appId, elsewhere));
  }

  /** Kills shells in the keeper. It opens a connection of its own, since the guest's may be gone. */
  async #endKept(appId: string, ids: string[]): Promise<void> {
    const peer = await this.#keeper?.connect({ appId, capabilities: ["terminal"] }, { start: false });
    await Promise.allSettled(ids.map((id) => peer?.call("terminal.kill", { id })));
    peer?.close();
  }
}
