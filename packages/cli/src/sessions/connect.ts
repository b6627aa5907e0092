import { createNodeHost } from "@pstdio/host-node";
import { isRpcError } from "@pstdio/rpc";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { CommandError, EXIT, type Invocation } from "../command.ts";
import { logger } from "../logger.ts";

/** Runs one command as the user, on a host that lasts only as long as the command. */
export async function withTerminal(
  { stateDir }: Invocation,
  use: (terminal: TerminalApi) => Promise<void>,
): Promise<void> {
  const host = createNodeHost({
    stateDir,
    logger,
    // This host's only guest runs what the user has just typed.
    approver: async () => "once",
  });
  try {
    const { peer } = host.connect({ appId: "pstdio-term", capabilities: ["terminal", "background", "operator"] });
    await use(createTerminalClient(peer).terminal);
  } catch (error) {
    if (isRpcError(error, "timeout")) throw new CommandError(EXIT.timeout, error.message);
    if (isRpcError(error, "closed")) throw new CommandError(EXIT.ended, error.message);
    throw error;
  } finally {
    await host.dispose();
  }
}
