import { KEEPER_IDLE_MS, KEEPER_TIMEOUT_MS } from "@pstdio/contract";
import type { Transport } from "@pstdio/rpc";

/** A host that is already connected sends this notification just before it spawns a program. */
export const EXPECT_SPAWN = "keeper.stay";

/** Decides when a keeper that has no sessions may exit. */
export class IdleTimeout {
  /**
   * When the keeper was last busy. Until the first connection this is in the future, because the host that started the
   * keeper may be too busy to connect at once.
   */
  #busyAt = performance.now() + KEEPER_TIMEOUT_MS;
  /** The connections on which a spawn is expected, each with the time at which to stop waiting for it. */
  readonly #expected = new Map<Transport, number>();
  #connections = 0;

  /** Watches a connection for spawns, because a short program can start and end between two calls of `isOver`. */
  watch(transport: Transport, willSpawn: boolean): Transport {
    const expect = (): void => void this.#expected.set(transport, performance.now() + KEEPER_TIMEOUT_MS);
    this.#busyAt = Math.min(this.#busyAt, performance.now());
    this.#connections++;
    if (willSpawn) expect();
    return {
      ...transport,
      listen: (onMessage, onClose) =>
        transport.listen(
          (message) => {
            const { method } = Object(message);
            if (method === EXPECT_SPAWN) return expect();
            if (method === "terminal.spawn") {
              this.#expected.delete(transport);
              this.#busyAt = performance.now();
            }
            onMessage(message);
          },
          (reason) => {
            this.#expected.delete(transport);
            this.#connections--;
            onClose(reason);
          },
        ),
    };
  }

  /** A history in memory goes with the keeper, so the keeper stays while a host is connected that could read it. */
  isOver(isIdle: boolean, hasHistoryInMemory = false): boolean {
    const now = performance.now();
    if (!isIdle || (hasHistoryInMemory && this.#connections > 0)) this.#busyAt = now;
    return now - this.#busyAt >= KEEPER_IDLE_MS && [...this.#expected.values()].every((until) => now >= until);
  }
}
