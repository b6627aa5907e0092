import type { Grant, Provider } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";
import type { Claim } from "../share.ts";

/** One guest's access to `spawn` sessions. It can change at any time, so ask again after every wait. */
export interface Access {
  readonly appId: string;
  readonly peer: Peer;
  isOperator(): boolean;
  /** Whether the guest holds `terminal.session`, which a keeper asks for before it takes a file. */
  mayUpload(): boolean;
  /** Whether the guest may only watch. */
  isWatcher(): boolean;
  /** The device that the guest is bound to. */
  device(): Provider | undefined;
  /** A signal that fires when the guest loses its access. It throws `denied` for a guest that has none. */
  hold(): AbortSignal;
  /** Counts one more stream for the app, or throws `busy`. */
  takeStream(): Claim;
}

/** The grant under which a keeper serves this guest. */
export function grantFor(access: Access): Grant {
  // A keeper that is too old to know this capability refuses the grant.
  if (access.isWatcher()) return { appId: access.appId, capabilities: ["terminal.watch"] };
  if (access.isOperator()) return { appId: access.appId, capabilities: ["terminal", "operator"] };
  return { appId: access.appId, capabilities: access.mayUpload() ? ["terminal", "terminal.session"] : ["terminal"] };
}

/** An app sees only its own sessions, and an operator sees everyone's. */
export function maySee(access: Access, { appId }: { appId: string }): boolean {
  return access.isOperator() || appId === access.appId;
}
