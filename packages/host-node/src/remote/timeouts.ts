import { settlesWithin, systemClock } from "@pstdio/host/internal";
import { ignorable, unlessAborted, untilAny } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";

/** One late answer is ordinary on a busy link, but three in a row mean that the link is dead. */
export const UNANSWERED_PROBES = 3;

/** This is long enough for a slow link, and for a server that looks its users up elsewhere. */
const DEFAULT_TIMEOUT_MS = 20_000;
/** Probing this often finds a dead link within a minute, and keeps a NAT's entry fresh. */
const DEFAULT_KEEPALIVE_MS = 10_000;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface Timeouts {
  timeoutMs: number;
  keepaliveMs: number;
}

/** Checks the two times that every remote provider takes, and fills in their defaults. */
export function timeoutsFrom(options: Partial<Timeouts>): Timeouts {
  const { timeoutMs = DEFAULT_TIMEOUT_MS, keepaliveMs = DEFAULT_KEEPALIVE_MS } = options;
  checkInteger("timeoutMs", timeoutMs, LONGEST_TIMER_MS);
  checkInteger("keepaliveMs", keepaliveMs, LONGEST_TIMER_MS);
  return { timeoutMs, keepaliveMs };
}

export function checkInteger(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new RpcError("invalid", `${name} must be an integer from 1 to ${most}, got ${JSON.stringify(value)}`);
}

/** Settles as `work` does, unless `signal` fires or the time runs out. `problem` begins the message of a timeout. */
export function withinTime<Value>(
  timeoutMs: number,
  problem: string,
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value> {
  // Nothing awaits the work if the signal has already fired.
  void ignorable(work);
  return untilAny([signal], async (wanted) => {
    const result = unlessAborted(work, wanted);
    if (await settlesWithin(systemClock, timeoutMs, result)) return result;
    throw new RpcError("timeout", `${problem} within ${timeoutMs} ms`);
  });
}
