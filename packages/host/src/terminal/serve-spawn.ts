import type { ParamsOf, Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { ignorable, untilAny } from "@pstdio/rpc/internal";
import type { Gate } from "../gate.ts";
import type { HostParts } from "../host.ts";
import type { Keeper } from "./keeper.ts";
import type { KeeperLink } from "./keeper-link.ts";

/** Serves `terminal.spawn`: the approval, and then the start, here or in the keeper. */
export function serveSpawn(gate: Gate, host: HostParts, link: KeeperLink): void {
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
    const { program, args = [], cols = 80, rows = 24, cwd, env } = params;
    const what = { command: [program, ...args], ...(cwd && { cwd }), ...(env && { env }) };
    const provider = gate.device("programs");
    // Before the user is asked about something that could not start.
    keeperFor(provider);
    host.registry.checkQuota(appId);
    return untilAny([gate.scope("terminal"), context.signal], async (signal) => {
      if ((await host.approvals.approve(gate, { provider, ...what }, signal)) === "denied") return null;
      const keeper = keeperFor(provider);
      if (keeper) return spawnKept(keeper.complete(params, provider), signal);
      const { session } = await host.registry.spawn(appId, provider, { ...what, cols, rows }, signal);
      return { id: session.id };
    });
  });
}
