import type { Capability, Grant, Provider } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";

/** An API that not every host serves, or a control of `RigGuest` that not every rig can offer. */
export type HostAbility = "console" | "terminal.session" | "bind" | "revoke";

/** Tells `hostChecks` how to start the host under test. The checks play both its guests and its device. */
export interface HostRig {
  /** Starts a host for one check, with `provider` as its guests' device. It may return what `createHost` returns. */
  setUp(provider: Provider): RigHost | Promise<RigHost>;
  /** What the host or the rig does not have. The checks that need it are left out, and listed in `skipped`. */
  lacks?: readonly HostAbility[];
  /** How many sessions of `terminal.session` a guest may have. The default is 64. */
  sessionQuota?: number;
  /** How many milliseconds a check waits for any one thing. The default is 15,000. */
  timeoutMs?: number;
}

/** The host under test, as a rig's `setUp` gives it. */
export interface RigHost {
  /** Makes a new connection that holds `grant`. */
  connect(grant: Grant): RigGuest | Promise<RigGuest>;
  /** Stops the host. It runs after each check, passed or failed, once the check's peers are closed. */
  dispose(): unknown;
}

/** A guest's end of a connection, and the host's controls for it. */
export interface RigGuest {
  /** The guest's peer, through which the checks make their calls. */
  peer: Peer;
  /** Points the guest at another device. Needed unless the rig lacks `"bind"`. */
  bind?(provider: Provider): unknown;
  /** Takes a capability away. Needed unless the rig lacks `"revoke"`. */
  revoke?(capability: Capability): unknown;
}
