// Loading a host takes longer than all the rest of a short command, so import this file only with `import()`.
import type { Host } from "@pstdio/host";
import { serveGuestLines } from "@pstdio/host/internal";
import { createNodeHost } from "@pstdio/host-node";
import { streamTransport } from "@pstdio/rpc/node";
import { logger } from "./logger.ts";

/** A host whose guests need approval for their commands. */
export function guestsHost(stateDir: string): Host {
  return createNodeHost({ stateDir, logger });
}

/** A host that acts for the user: it asks for no approval, and its programs get the user's variables. */
export function usersHost(stateDir: string): Host {
  return createNodeHost({ stateDir, logger, env: "inherit", approver: async () => "once" });
}

/** Serves the guests of another host on standard input and output, until that host leaves. */
export async function serveOnStdio(stateDir: string): Promise<void> {
  // Whoever can start this can run any program here, and the host has checked each guest's grant and approval.
  await using host = usersHost(stateDir);
  await serveGuestLines(streamTransport({ input: process.stdin, output: process.stdout }), (transport, grant) =>
    host.accept(transport, { ...grant, capabilities: [...grant.capabilities, "background"] }),
  );
}
