import { type HostCaller, KEEPER_TIMEOUT_MS, RECONNECT_TIMEOUT_MS } from "@pstdio/contract";
import { childController, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import type { Clock } from "../clock.ts";
import type { Keeper } from "./keeper-link.ts";

/** A keeper on this machine, or on a device. */
export type AnyKeeper = Pick<Keeper, "connect">;

/** The gap before an errand that has failed is tried again. */
const RETRY_MS = 3000;

interface Errand {
  keeper: AnyKeeper;
  appId: string;
  /** The calls to make. They must be safe to repeat. */
  run(keeper: HostCaller): Promise<unknown>;
}

/**
 * Acts for an app in a keeper, on a connection of its own, since the guest's may be gone. It resolves after the first
 * attempt, and never rejects. If that one could not reach the keeper, more follow for as long as a client would wait.
 */
export async function runErrand(errand: Errand, host: { clock: Clock; signal: AbortSignal }): Promise<void> {
  const { clock, signal } = host;
  const giveUpAt = clock.elapsed() + RECONNECT_TIMEOUT_MS;
  async function attempt(): Promise<void> {
    const life = childController(signal);
    onAbort(
      life.signal,
      clock.after(KEEPER_TIMEOUT_MS, () => life.abort()),
    );
    try {
      const grant = { appId: errand.appId, capabilities: ["terminal" as const] };
      const peer = await errand.keeper.connect(grant, { start: false, signal: life.signal });
      onAbort(life.signal, () => peer?.close());
      if (peer) await unlessAborted(errand.run(peer), life.signal);
    } catch (error) {
      const isUnreached = life.signal.aborted || ["unreachable", "silent"].includes(Object(error).reason);
      const isLost = Object(error).code === "closed" && !Object(error).reason;
      if ((isUnreached || isLost) && clock.elapsed() < giveUpAt) clock.pause(RETRY_MS, signal).then(attempt, () => {});
    } finally {
      life.abort(null);
    }
  }
  await attempt();
}
