import type { ParamsOf, Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ignorable, untilAny } from "@pstdio/rpc/internal/async";
import type { Approvals } from "../../approvals/approvals.ts";
import type { Clock } from "../../clock.ts";
import type { Registry } from "../../driver/registry.ts";
import type { Access } from "../../keeper/access.ts";
import { type Keeper, KeeperLink } from "../../keeper/keeper-link.ts";
import { SessionFinder } from "../../keeper/session-finder.ts";
import type { Gate } from "../gate.ts";
import { serveSessions } from "./session-methods.ts";
import { serveStored } from "./stored-methods.ts";

interface SpawnParts {
  registry: Registry;
  approvals: Approvals;
  keeper: Keeper | undefined;
  clock: Clock;
}

/** Serves everything about `spawn` sessions to one guest. */
export function serveDriving(gate: Gate, host: SpawnParts): void {
  const access: Access = {
    appId: gate.grant.appId,
    peer: gate.peer,
    isOperator: () => gate.has("operator"),
    device: () => gate.binding.provider,
    hold: () => gate.scope(gate.has("operator") ? "operator" : "terminal"),
  };
  const keeper = new KeeperLink(access, host.keeper);
  const finder = new SessionFinder(access, host.registry, keeper);
  serveSpawn(gate, host, keeper);
  serveSessions(gate, { access, keeper, finder });
  serveStored(gate, { ...host, access, keeper, finder });
}

/** Serves `terminal.spawn`: the approval, and then the start, here or in the keeper. */
function serveSpawn(gate: Gate, host: SpawnParts, link: KeeperLink): void {
  const { appId } = gate.grant;

  function keeperFor(provider: Provider): Keeper | undefined {
    if (!gate.has("background")) return undefined;
    if (host.keeper?.serves(provider)) return host.keeper;
    const lack = host.keeper ? "this guest's device is another" : "this host has no stateDir";
    throw new RpcError("unavailable", `The background capability needs a stateDir and the local PTY, and ${lack}`);
  }

  async function spawnKept(params: ParamsOf<"terminal.spawn">, signal: AbortSignal): Promise<{ id: string } | null> {
    const peer = await link.connect({ start: true });
    if (!peer) throw new RpcError("failed", "The keeper of background sessions did not start");
    const discard = (late: { id: string } | null): unknown => late && ignorable(peer.call("terminal.kill", late));
    return link.forward(peer, "terminal.spawn", params, { signal, discard });
  }

  gate.serve("terminal.spawn", { needs: "terminal" }, async (params, context) => {
    const { program, args = [], cols = 80, rows = 24, cwd, env, busyWhen } = params;
    const what = { command: [program, ...args], ...(cwd && { cwd }), ...(env && { env }) };
    const provider = gate.device("programs");
    // Before the user is asked about something that could not start.
    keeperFor(provider);
    host.registry.checkQuota(appId);
    return untilAny([gate.scope("terminal"), context.signal], async (signal) => {
      if ((await host.approvals.approve(gate, { provider, ...what }, signal)) === "denied") return null;
      const keeper = keeperFor(provider);
      if (keeper) return spawnKept(keeper.complete(params, provider), signal);
      const { session } = await host.registry.spawn(
        { appId, provider, request: { ...what, cols, rows }, busyWhen },
        signal,
      );
      return { id: session.id };
    });
  });
}
