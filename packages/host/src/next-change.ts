import type { Handlers } from "@pstdio/contract/internal";
import { deferred, unlessAborted } from "@pstdio/rpc/internal";

/** Resolves when `changes` next fires. A wait that is given up leaves no handler behind. */
export function nextChange(changes: Handlers<[]>, signal: AbortSignal): Promise<void> {
  const changed = deferred();
  return unlessAborted(changed.promise, signal).finally(changes.add(changed.resolve));
}
