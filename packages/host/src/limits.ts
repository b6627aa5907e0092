import {
  APP_REDRAW_BYTES,
  APP_SCREEN_BYTES,
  MAX_APP_BRIDGE_SESSIONS,
  MAX_APP_CALL_BYTES,
  MAX_APP_CALLS,
  MAX_APP_CONSOLES,
  MAX_APP_LIST_WATCHES,
  MAX_APP_UPLOAD_BYTES,
  MAX_BRIDGE_SESSIONS,
  MAX_FOLLOWERS,
  MAX_GUEST_INPUT_BYTES,
  MAX_LIVE_SESSIONS,
  MAX_PENDING_APPROVALS,
  MAX_RUNNING_COMMANDS,
} from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { Share } from "./share.ts";

/** The limits that a host may set for itself. A call that would open a session beyond a quota rejects with `busy`. */
export interface HostLimits {
  /** The most live `terminal.session` sessions per guest. The default is 64. */
  bridgeSessions: number;
  /**
   * The most live `terminal.session` sessions across all of an app's guests. The default is 256, or `bridgeSessions` if
   * that is more.
   */
  appBridgeSessions?: number | undefined;
  /** The most live `spawn` sessions per app. The default is 256. */
  liveSessions: number;
  /**
   * The memory that one app's screens may hold, at 12 bytes for each cell of both screens and a full scrollback. The
   * default is 384 MiB, and grows in step with a `liveSessions` above 256.
   */
  screenBytes?: number | undefined;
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
  screenBytes: undefined,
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

/** Each app's share of everything that a host's apps have in common. The stores keep their own caps on history. */
export type Shares = Record<
  | "calls"
  | "callBytes"
  | "input"
  | "uploads"
  | "streams"
  | "listWatches"
  | "approvals"
  | "commands"
  | "consoles"
  | "bridgeSessions"
  | "liveSessions"
  | "screens"
  | "redraws",
  Share
>;

export function createShares(limits: HostLimits): Shares {
  const { liveSessions, appBridgeSessions = Math.max(MAX_APP_BRIDGE_SESSIONS, limits.bridgeSessions) } = limits;
  // A host that allows more sessions must also allow the screens and streams that they need.
  const scaled = (limit: number, factor: number): number => Math.ceil(limit * Math.max(1, factor));
  const { screenBytes = scaled(APP_SCREEN_BYTES, liveSessions / MAX_LIVE_SESSIONS) } = limits;
  const moreSessions = Math.max(liveSessions / MAX_LIVE_SESSIONS, appBridgeSessions / MAX_APP_BRIDGE_SESSIONS);
  const share = (name: string, limit: number, of: string, advice?: string): Share =>
    new Share({ name, limit, of, advice });
  return {
    calls: share("MAX_APP_CALLS", MAX_APP_CALLS, "calls in progress"),
    callBytes: share("MAX_APP_CALL_BYTES", MAX_APP_CALL_BYTES, "bytes of calls in progress"),
    input: share("MAX_GUEST_INPUT_BYTES", MAX_GUEST_INPUT_BYTES, "bytes of input waiting for its programs"),
    uploads: share(
      "MAX_APP_UPLOAD_BYTES",
      MAX_APP_UPLOAD_BYTES,
      "bytes of uploaded files",
      "end a session that has some",
    ),
    streams: share("MAX_FOLLOWERS", scaled(MAX_FOLLOWERS, moreSessions), "streams of output"),
    listWatches: share("MAX_APP_LIST_WATCHES", MAX_APP_LIST_WATCHES, "watches of its list"),
    approvals: share("MAX_PENDING_APPROVALS", MAX_PENDING_APPROVALS, "commands waiting for approval"),
    commands: share("MAX_RUNNING_COMMANDS", MAX_RUNNING_COMMANDS, "commands in progress"),
    consoles: share("MAX_APP_CONSOLES", MAX_APP_CONSOLES, "consoles", "close one first"),
    bridgeSessions: share("limits.appBridgeSessions", appBridgeSessions, "sessions", "kill one first"),
    liveSessions: share("limits.liveSessions", liveSessions, "live sessions", "kill one first"),
    screens: share(
      "limits.screenBytes",
      screenBytes,
      "bytes of memory in screens",
      "kill a session, or use a smaller size",
    ),
    redraws: share("APP_REDRAW_BYTES", APP_REDRAW_BYTES, "bytes of memory in screens that are being redrawn"),
  };
}
