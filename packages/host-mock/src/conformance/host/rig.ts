import type { Capability, Grant, Provider } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";

/** An API that not every host serves, or a control of `RigGuest` that not every rig can offer. */
export type HostAbility = "console" | "terminal.session" | "bind" | "revoke";

/** How the suite reaches a host. It plays both the guests and the device, and the host stands between them. */
export interface HostRig {
  /** Starts a host for one check, whose guests start on `provider`. What `createHost` returns will do. */
  setUp(provider: Provider): RigHost | Promise<RigHost>;
  /** What is missing. The checks that need it are left out, and listed in `skipped`. */
  lacks?: readonly HostAbility[];
  /** How many `terminal.session` sessions a guest may have, 64 by default. */
  sessionQuota?: number;
  /** The deadline of each wait, 15 s by default. */
  timeoutMs?: number;
}

/** A running host. */
export interface RigHost {
  /** Makes a new connection that holds `grant`. */
  connect(grant: Grant): RigGuest | Promise<RigGuest>;
  /** Runs after each check, passed or failed, once its peers are closed. */
  dispose(): unknown;
}

/** A guest's end of a connection, and the host's controls for it. */
export interface RigGuest {
  peer: Peer;
  /** Points the guest at another device. Needed unless the rig lacks `"bind"`. */
  bind?(provider: Provider): unknown;
  /** Takes a capability away. Needed unless the rig lacks `"revoke"`. */
  revoke?(capability: Capability): unknown;
}
