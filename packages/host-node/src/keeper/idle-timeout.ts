import { KEEPER_IDLE_MS, KEEPER_TIMEOUT_MS } from "@pstdio/contract";
import type { Transport } from "@pstdio/rpc";

/** The notification by which a host that is connected already says that it is about to spawn. */
export const EXPECT_SPAWN = "keeper.stay";

/** Decides when a keeper that holds nothing may leave. */
export class IdleTimeout {
  /** In the future until the first connection, since the host that started this keeper may be too busy to dial yet. */
  #busyAt = performance.now() + KEEPER_TIMEOUT_MS;
  /** The connections on which a spawn is due, with the time that each is waited for. */
  readonly #expected = new Map<Transport, number>();

  /** Watches a connection for spawns, since a short program can come and go between two looks. */
  watch(transport: Transport, willSpawn: boolean): Transport {
    const expect = (): void => void this.#expected.set(transport, performance.now() + KEEPER_TIMEOUT_MS);
    this.#busyAt = Math.min(this.#busyAt, performance.now());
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
            onClose(reason);
          },
        ),
    };
  }

  isOver(isIdle: boolean): boolean {
    const now = performance.now();
    if (!isIdle) this.#busyAt = now;
    return now - this.#busyAt >= KEEPER_IDLE_MS && [...this.#expected.values()].every((until) => now >= until);
  }
}
