import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import manifest from "../../package.json" with { type: "json" };
import { logger } from "../logger.ts";
import { stopSignal } from "../stop-signal.ts";
import { Sessions } from "./sessions.ts";
import { addTools } from "./tools.ts";

interface McpOptions {
  appId: string;
  allowed: string[];
  stateDir: string;
  keep: boolean;
}

/** Serves one client on stdio, until it leaves or a signal comes. */
export async function serveMcp({ appId, allowed, stateDir, keep }: McpOptions): Promise<void> {
  const host = createNodeHost({ stateDir, logger });
  try {
    const { peer } = host.connect({
      appId,
      capabilities: ["terminal", "background"],
      terminalCommandPrefixes: allowed,
      headless: true,
    });
    const { terminal } = createTerminalClient(peer);
    const sessions = new Sessions(terminal);
    const server = new McpServer({ name: "pstdio-term", version: manifest.version });
    addTools(server, { terminal, sessions, allowed });

    const clientGone = new Promise<void>((resolve) => {
      process.stdin.on("end", resolve).on("error", resolve);
      process.stdout.on("error", resolve);
      server.server.onclose = resolve;
    });
    const stopped = Promise.race([clientGone, stopSignal()]);
    await server.connect(new StdioServerTransport());
    await stopped;
    await server.close();
    process.stdin.destroy();
    await sessions.close({ keep });
  } finally {
    await host.dispose();
  }
}
