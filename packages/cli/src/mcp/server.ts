import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createNodeHost } from "@pstdio/host-node";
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
