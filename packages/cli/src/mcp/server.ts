import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { createNodeHost } from "@pstdio/host-node";
import { deferred } from "@pstdio/plumbing/async";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { TOOLCHAIN_VARIABLES } from "@pstdio/terminal-rules/session";
import manifest from "../../package.json" with { type: "json" };
import { logger } from "../logger.ts";
import { stopSignal } from "../stop-signal.ts";
import { Sessions } from "./sessions.ts";
import { addTools } from "./tools.ts";

interface McpOptions {
  appId: string;
  allowed: string[];
  allowedEnv: string[];
  inheritEnv: string[];
  stateDir: string;
  keep: boolean;
}

/** Tells when the client has gone, or has broken the stream. `serveStdio` takes `onclose` for itself. */
class ClosingTransport extends StdioServerTransport {
  readonly closed = deferred();

  override async close(): Promise<void> {
    await super.close();
    this.closed.resolve();
  }
}

/** Serves one client on stdio, until it leaves or a signal comes. */
export async function serveMcp({ appId, allowed, allowedEnv, inheritEnv, stateDir, keep }: McpOptions): Promise<void> {
  const env = { allow: [...TOOLCHAIN_VARIABLES, ...inheritEnv] };
  const host = createNodeHost({ stateDir, logger, env, approver: async () => "once" });
  try {
    const { peer } = host.connect({
      appId,
      capabilities: ["terminal", "background"],
      terminalCommandPrefixes: allowed,
      headless: true,
    });
    const { terminal } = createTerminalClient(peer);
    // A spawn that sets variables always needs approval, which the headless guest above can never get. So one that
    // passes this check goes through a second guest, which does nothing else.
    const approved = createTerminalClient(
      host.connect({ appId, capabilities: ["terminal", "background"] }).peer,
    ).terminal;
    const spawn: TerminalApi["spawn"] = (program, options = {}) => {
      const names = Object.keys(options.env ?? {});
      const refused = names.find((name) => !allowedEnv.includes(name));
      if (refused !== undefined) {
        throw new Error(
          `The variable ${JSON.stringify(refused)} is not allowed, and nothing ran. Those that --allow-env names are: ${allowedEnv.join(", ") || "none"}.`,
        );
      }
      return (names.length > 0 && allowed.includes(program) ? approved : terminal).spawn(program, options);
    };
    const sessions = new Sessions({ ...terminal, spawn });
    // The library picks the protocol's revision from the client's first message, and asks for a server to speak it.
    const newServer = (): McpServer => {
      const server = new McpServer({ name: "pstdio-term", version: manifest.version });
      addTools(server, { terminal, sessions, allowed });
      return server;
    };

    const signalled = stopSignal();
    const transport = new ClosingTransport();
    const connection = serveStdio(newServer, { transport });
    await Promise.race([transport.closed.promise, signalled]);
    await connection.close();
    process.stdin.destroy();
    await sessions.close({ keep });
  } finally {
    await host.dispose();
  }
}
