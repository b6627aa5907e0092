// The part of the terminal client that a page's temporary shell needs, so that a view need not ship the rest.
import type { HostCaller, ParamsOf } from "@pstdio/contract";
import type { Peer } from "@pstdio/rpc";
import { Link } from "../terminal/link.ts";
import { SessionLink } from "../terminal/session-link.ts";
import type { SessionView, SessionViewer } from "../terminal/terminal-handle.ts";
import { viewOf } from "../terminal/view.ts";

export interface ShellClient {
  /** Resolves once the host has answered. */
  connected(): Promise<undefined>;
  /** The latest connection. */
  peer(): Peer;
  /**
   * Resolves `id` if that shell is still running. Otherwise it starts a temporary shell and resolves the new id, or
   * `null` if the user denied it.
   */
  resume(id: string | undefined, start: ParamsOf<"terminal.spawnShell">): Promise<string | null>;
  view(id: string, viewer: SessionViewer): SessionView;
  remove(id: string): Promise<unknown>;
  close(): void;
}

/** Creates a client that calls `connect` again whenever the connection is lost. */
export function createShellClient(connect: () => Peer): ShellClient {
  let latest!: Peer;
  const link = new Link(() => {
    latest = connect();
    return latest;
  });

  async function resume(
    host: HostCaller,
    id: string | undefined,
    start: ParamsOf<"terminal.spawnShell">,
  ): Promise<string | null> {
    const earlier = id ? await host.call("terminal.describe", { id }) : null;
    if (earlier?.live || earlier?.elsewhere) return earlier.id;
    if (earlier) await host.call("terminal.remove", { id: earlier.id });
    return (await host.call("terminal.spawnShell", { ...start, temporary: true }))?.id ?? null;
  }

  return {
    connected: () => link.persist((host) => host.call("environment.get", {})).then(() => undefined),
    peer: () => latest,
    resume: (id, start) => link.persist((host) => resume(host, id, start)),
    view: (id, viewer) => viewOf(new SessionLink(link, id), viewer),
    remove: (id) => link.persist((host) => host.call("terminal.remove", { id })),
    close: () => link.close(),
  };
}
