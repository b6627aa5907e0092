import { deferred, unlessAborted } from "@pstdio/plumbing/async";
import type { Clock } from "../clock.ts";
import type { Gate } from "./gate.ts";

/** Lets a guest's timeouts follow the host's clock, so that a test which advances that clock makes them fire too. */
export function serveClock(gate: Gate, clock: Clock): void {
  gate.serve("clock.describe", () => ({ isManual: clock.isManual }));
  if (!clock.isManual) return;
  gate.serve("clock.wait", ({ ms }, { signal }) => {
    const due = deferred<null>();
    return unlessAborted(due.promise, signal).finally(clock.after(ms, () => due.resolve(null)));
  });
}
