import type { Clock } from "../../clock.ts";
import type { Access } from "../../keeper/access.ts";
import { KeeperLink } from "../../keeper/keeper-link.ts";
import { SessionFinder } from "../../keeper/session-finder.ts";
import type { Gate } from "../gate.ts";
import { serveSessions } from "./session-methods.ts";
import { type StartParts, serveStarts } from "./start-methods.ts";
import { serveStored } from "./stored-methods.ts";
import { TemporaryShells } from "./temporary-shells.ts";

/** Serves everything about `spawn` sessions to one guest. It returns the way to end the guest's temporary shells. */
export function serveDriving(gate: Gate, host: StartParts & { clock: Clock }): () => Promise<void> {
  const access: Access = {
    appId: gate.grant.appId,
    peer: gate.peer,
    isOperator: () => gate.has("operator"),
    device: () => gate.binding.provider,
    hold: () => gate.scope(gate.has("operator") ? "operator" : "terminal"),
  };
  const keeper = new KeeperLink(access, host.keeper);
  const finder = new SessionFinder(access, host.registry, keeper);
  const temporary = new TemporaryShells(gate, host.registry);
  serveStarts(gate, host, keeper, temporary);
  serveSessions(gate, { access, keeper, finder }, temporary, host.approvals);
  serveStored(gate, { ...host, access, keeper, finder });
  return () => temporary.end();
}
