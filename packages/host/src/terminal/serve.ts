import type { Gate } from "../gate.ts";
import type { HostParts } from "../host.ts";
import { KeeperLink } from "./keeper-link.ts";
import { serveSessions } from "./serve-sessions.ts";
import { serveSpawn } from "./serve-spawn.ts";
import { serveStored } from "./serve-stored.ts";
import { Whereabouts } from "./whereabouts.ts";

/** Serves everything about `spawn` sessions to one guest. */
export function serveDriving(gate: Gate, host: HostParts): void {
  const keeper = new KeeperLink(gate, host.keeper);
  const whereabouts = new Whereabouts(gate, host.registry, keeper);
  serveSpawn(gate, host, keeper);
  serveSessions(gate, keeper, whereabouts);
  serveStored(gate, host, keeper, whereabouts);
}
