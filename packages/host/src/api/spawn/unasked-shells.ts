import { type HostCaller, MAX_STORED_SESSIONS } from "@pstdio/contract";
import type { Clock } from "../../clock.ts";
import { type AnyKeeper, runErrand } from "../../keeper/errand.ts";
import type { Registry } from "../../registry/registry.ts";

/** A session, and the keeper that has it, unless this host does. */
export interface Started {
  id: string;
  keeper?: AnyKeeper | undefined;
}

/**
 * The shells that apps started without approval, because they held `terminal.session`. They end with that capability.
 */
export class UnaskedShells {
  readonly #registry: Registry;
  readonly #host: { clock: Clock; signal: AbortSignal };
  readonly #byApp = new Map<string, Started[]>();

  constructor(registry: Registry, host: { clock: Clock; signal: AbortSignal }) {
    this.#registry = registry;
    this.#host = host;
  }

  add(appId: string, shell: Started): void {
    const mayBeLive = (this.#byApp.get(appId) ?? []).filter(
      ({ id, keeper }) => keeper || this.#registry.find(id)?.hasEnded === false,
    );
    this.#byApp.set(appId, [...mayBeLive, shell].slice(-MAX_STORED_SESSIONS));
  }

  end(appId: string): void {
    const shells = this.#byApp.get(appId) ?? [];
    this.#byApp.delete(appId);
    for (const keeper of new Set(shells.map((shell) => shell.keeper))) {
      const ids = shells.filter((shell) => shell.keeper === keeper).map(({ id }) => id);
      if (!keeper) for (const id of ids) void this.#registry.find(id)?.kill();
      else {
        const run = (kept: HostCaller): Promise<unknown> =>
          Promise.all(ids.map((id) => kept.call("terminal.kill", { id }).catch(unlessUnknown)));
        void runErrand({ keeper, appId, run }, this.#host);
      }
    }
  }
}

function unlessUnknown(error: { reason?: string }): void {
  if (error.reason !== "unknown-session") throw error;
}
