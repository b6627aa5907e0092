import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { createNodeHost, type Grant, type Host } from "@pstdio/host-node";
import { type SandboxProvider, type SandboxProviderOptions, sandboxProvider } from "@pstdio/host-node/sandbox";
import { terminalTools } from "@pstdio/host-node/tools";
import { deferred } from "@pstdio/plumbing/async";
import { messageOf } from "@pstdio/plumbing/errors";
import { createTerminalClient, type TerminalApi } from "@pstdio/sdk/terminal";
import { TOOLCHAIN_VARIABLES } from "@pstdio/terminal-rules/session";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../command.ts";
import { logger } from "../logger.ts";
import { stopSignal } from "../stop-signal.ts";
import { register } from "./register.ts";

interface McpOptions {
  appId: string;
  /** Without a list, every program is allowed. Only a sandbox goes without one. */
  allowed: string[] | undefined;
  allowedEnv: string[];
  inheritEnv: string[];
  stateDir: string;
  keep: boolean;
  sandbox: SandboxProviderOptions | undefined;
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
export async function serveMcp(options: McpOptions): Promise<void> {
  const { allowed, inheritEnv, stateDir, keep, sandbox } = options;
  const env = { allow: [...TOOLCHAIN_VARIABLES, ...inheritEnv] };
  const provider = sandbox && sandboxOnCurrentFolder(sandbox);
  const host = createNodeHost({ stateDir, logger, env, provider, approver: async () => "once" });
  try {
    const tools = terminalTools(modelTerminal(host, options), { allowed, note: sandboxNote(options) });
    // The library picks the protocol's revision from the client's first message, and asks for a server to speak it.
    const newServer = (): McpServer => {
      const server = new McpServer({ name: "pstdio-term", version: manifest.version });
      for (const tool of tools) register(server, tool);
      return server;
    };

    const signalled = stopSignal();
    const transport = new ClosingTransport();
    const connection = serveStdio(newServer, { transport });
    await Promise.race([transport.closed.promise, signalled]);
    await connection.close();
    process.stdin.destroy();
    await tools.close({ keep });
  } finally {
    await host.dispose();
    await provider?.dispose();
  }
}

function sandboxNote({ allowed, sandbox }: McpOptions): string | undefined {
  if (!sandbox) return undefined;
  const network = sandbox.network ? "" : " It has no network, but sessions can reach each other on localhost.";
  return `${allowed ? "" : "Every program is allowed. "}They run in a sandbox that can write only to ${sandbox.root} and to its own home and /tmp.${network}`;
}

function sandboxOnCurrentFolder(options: SandboxProviderOptions): SandboxProvider {
  try {
    return sandboxProvider(options);
  } catch (error) {
    throw new UsageError(`--sandbox must be started in a project's folder, since its ${messageOf(error)}`);
  }
}

/** The terminal API, limited to the programs and variables that the model is allowed. */
function modelTerminal(host: Host, { appId, allowed, allowedEnv, sandbox }: McpOptions): TerminalApi {
  // The keeper runs its programs outside any sandbox.
  const capabilities: Grant["capabilities"] = sandbox ? ["terminal"] : ["terminal", "background"];
  const connect = (limits: Partial<Grant>): TerminalApi =>
    createTerminalClient(host.connect({ appId, capabilities, ...limits }).peer).terminal;
  const approved = connect({});
  if (!allowed) return approved;

  const terminal = connect({ terminalCommandPrefixes: allowed, headless: true });
  // A spawn that sets variables always needs approval, which a headless guest can never get. So one that passes this
  // check goes through the other guest.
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
  return { ...terminal, spawn };
}
