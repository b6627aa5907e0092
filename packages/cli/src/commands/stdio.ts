import { serveGuestLines } from "@pstdio/host/internal";
import { streamTransport } from "@pstdio/rpc/node";
import { subcommand, UsageError } from "../command.ts";
import { usersHost } from "../sessions.ts";

export const stdioCommand = subcommand("stdio", "Serve this machine's keeper to a host, on stdin and stdout").action(
  async ({ stateDir }) => {
    if (process.stdin.isTTY) throw new UsageError("stdio is started by a host whose provider has keeper: true");
    // Whoever can start this can run any program here, and the host has checked each guest's grant and approval.
    await using host = usersHost(stateDir);
    await serveGuestLines(streamTransport({ input: process.stdin, output: process.stdout }), (transport, grant) =>
      host.accept(transport, { ...grant, capabilities: [...grant.capabilities, "background"] }),
    );
  },
);
