import { MAX_BRIDGE_SESSIONS, MAX_LIVE_SESSIONS } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** The limits that a host may set for itself. A call that would open a session beyond a quota rejects with `busy`. */
export interface HostLimits {
  /** The most live `terminal.session` sessions per guest. The default is 64. */
  bridgeSessions: number;
  /** The most live `terminal.session` sessions across all of an app's guests. By default there is no such limit. */
  appBridgeSessions?: number | undefined;
  /** The most live `spawn` sessions per app. The default is 256. */
  liveSessions: number;
  /**
   * How many bytes of history a `spawn` session keeps, dropping the oldest first. The default is 256 MiB with a
   * `stateDir`, and 16 MiB in memory.
   */
  historyBytes?: number | undefined;
  /**
   * How many bytes of history an app keeps, dropping its oldest ended sessions first. The default is 2 GiB with a
   * `stateDir`, and 128 MiB in memory.
   */
  appHistoryBytes?: number | undefined;
}

const DEFAULTS: HostLimits = {
  bridgeSessions: MAX_BRIDGE_SESSIONS,
  appBridgeSessions: undefined,
  liveSessions: MAX_LIVE_SESSIONS,
  historyBytes: undefined,
  appHistoryBytes: undefined,
};

export function resolveLimits(given: Partial<HostLimits> = {}): HostLimits {
  const limits = { ...DEFAULTS };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(DEFAULTS, name)) {
      throw new RpcError("invalid", `limits.${name} is not one of ${Object.keys(DEFAULTS).join(", ")}`);
    }
    if (value === undefined) continue;
    if (!Number.isSafeInteger(value) || value < 1) {
      throw new RpcError("invalid", `limits.${name} must be an integer of 1 or more, got ${value}`);
    }
    limits[name as keyof HostLimits] = value;
  }
  return limits;
}
