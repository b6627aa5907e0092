import { MAX_BRIDGE_SESSIONS, MAX_LIVE_SESSIONS } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** The limits that a host may set for itself. */
export interface HostLimits {
  /** Live `terminal.session` sessions per guest. */
  bridgeSessions: number;
  /** Live `terminal.session` sessions of all of an app's guests together. By default only each guest is limited. */
  appBridgeSessions?: number | undefined;
  /** Live `spawn` sessions per app. */
  liveSessions: number;
  /** History per `spawn` session, in bytes. The default depends on whether the host has a `stateDir`. */
  historyBytes?: number | undefined;
  /** History per app, in bytes, likewise. */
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
