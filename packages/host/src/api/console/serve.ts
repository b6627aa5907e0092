import { API_VERSION, type Environment, MAX_CONSOLES } from "@pstdio/contract";
import { ignorable } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";
import { DEFAULT_SIZE } from "@pstdio/terminal-rules/session";
import type { Sessions } from "../../session/sessions.ts";
import type { Gate } from "../gate.ts";
import { HostConsole } from "./host-console.ts";

/**
 * Serves `environment` and `console` to one guest. It returns a way to close the guest's consoles and wait for that.
 */
export function serveConsoles(gate: Gate, sessions: Sessions): () => Promise<unknown> {
  const { binding, peer } = gate;
  const consoles = new Map<string, HostConsole>();

  const environment = (): Environment => ({
    apiVersion: API_VERSION,
    connection: binding.connection,
    binding: binding.id,
    visible: binding.visible,
    capabilities: [...(binding.provider?.capabilities ?? [])],
  });
  gate.serve("environment.get", environment);
  const closeIfIncapable = (): void => {
    if (binding.provider?.capabilities.includes("terminal")) return;
    for (const console of consoles.values()) void ignorable(console.close());
  };
  binding.changes.add(() => {
    closeIfIncapable();
    peer.notify("environment.changed", environment());
  });

  gate.serve("console.open", async (params, { signal }) => {
    const { binding: given, cols = DEFAULT_SIZE.cols, rows = DEFAULT_SIZE.rows } = params;
    if (given === null || given !== binding.id) {
      throw new RpcError("closed", "That binding is no longer current: get the environment again");
    }
    const provider = gate.device("terminal");
    for (const [id, console] of consoles) if (console.isGone) consoles.delete(id);
    if (consoles.size >= MAX_CONSOLES) {
      throw new RpcError("busy", `A window may have at most ${MAX_CONSOLES} consoles, counting those still closing`);
    }
    const claim = gate.take("consoles");
    const session = sessions.create({ provider, request: { cols, rows } });
    session.released.then(claim.release, claim.release);
    const console = new HostConsole(session, gate.scope("system.console"), sessions.clock);
    consoles.set(session.id, console);
    return { id: session.id, resizable: await console.open(signal) };
  });

  const find = (id: string): HostConsole => {
    // Check at each call, because a provider need not announce that its capabilities have changed.
    closeIfIncapable();
    const console = consoles.get(id);
    if (!console) throw new RpcError("closed", "The console is closed");
    return console;
  };
  gate.serve("console.read", async ({ id }, { signal }) => ({ chunk: await find(id).read(signal) }));
  gate.serve("console.ack", ({ id }) => find(id).acknowledge());
  gate.serve("console.write", ({ id, data }, { signal }) => find(id).write(data, signal));
  gate.serve("console.resize", ({ id, cols, rows }, { signal }) => find(id).resize(cols, rows, signal));
  gate.serve("console.close", ({ id }) => find(id).close());
  return () => Promise.allSettled(Array.from(consoles.values(), (console) => console.closeIfOpen()));
}
