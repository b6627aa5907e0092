import { childController } from "@pstdio/rpc/internal";
import type { Gate } from "../gate.ts";
import type { HostParts } from "../host.ts";

/** Serves `terminal.spawn`: the approval, and then the start. */
export function serveSpawn(gate: Gate, host: HostParts): void {
  const { appId } = gate.grant;
  gate.serve("terminal.spawn", { needs: "terminal" }, async (params, context) => {
    const { program, args = [], cols = 80, rows = 24, cwd, env } = params;
    const what = { command: [program, ...args], ...(cwd && { cwd }), ...(env && { env }) };
    const provider = gate.device("programs");
    // Before the user is asked about something that could not start.
    host.registry.checkQuota(appId);
    const starting = childController(gate.scope("terminal"), context.signal);
    try {
      if ((await host.approvals.approve(gate, { provider, ...what }, starting.signal)) === "denied") return null;
      const { session } = await host.registry.spawn(appId, provider, { ...what, cols, rows }, starting.signal);
      return { id: session.id };
    } finally {
      starting.abort();
    }
  });
}
