import type { Provider } from "@pstdio/contract";
import type { Access } from "../../keeper/access.ts";
import type { FarKeeper } from "../../keeper/far/far-keeper.ts";
import { farLinkOf } from "../../keeper/far/far-link.ts";
import { KeeperLink } from "../../keeper/keeper-link.ts";
import { SessionFinder } from "../../keeper/session-finder.ts";
import type { Gate } from "../gate.ts";
import { Uploads } from "../uploads.ts";
import { serveSessions } from "./session-methods.ts";
import { type StartParts, serveStarts } from "./start-methods.ts";
import { serveStored } from "./stored-methods.ts";
import { TemporaryShells } from "./temporary-shells.ts";

interface Parts extends StartParts {
  signal: AbortSignal;
  farKeeperOf(device: Provider | undefined): FarKeeper | undefined;
}

/** Serves everything about `spawn` sessions to one guest. It returns the guest's temporary shells. */
export function serveDriving(gate: Gate, host: Parts): TemporaryShells {
  const access: Access = {
    appId: gate.grant.appId,
    peer: gate.peer,
    isOperator: () => gate.has("operator"),
    mayUpload: () => gate.has("terminal.session"),
    isWatcher: () => gate.isWatcher,
    device: () => gate.binding.provider,
    hold: () => gate.scope(gate.has("operator") ? "operator" : gate.isWatcher ? "terminal.watch" : "terminal"),
    takeStream: () => gate.take("streams"),
  };
  const keeper = new KeeperLink(access, host.keeper);
  const far = farLinkOf(access, host.farKeeperOf, host.clock);
  const sessions = { access, keeper, far, finder: new SessionFinder(access, host.registry, keeper, far) };
  const temporary = new TemporaryShells(gate, host, far);
  serveStarts(gate, host, sessions, temporary);
  serveSessions(gate, sessions, temporary, host.approvals, new Uploads(gate, host.sessions));
  serveStored(gate, { ...host, ...sessions });
  gate.serve("terminal.abandon", async () => {
    await Promise.all([temporary.abandon(), keeper.ask("terminal.abandon", {})]);
    return null;
  });
  return temporary;
}
