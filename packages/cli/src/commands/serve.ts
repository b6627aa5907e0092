import type { Logger } from "@pstdio/host";
import { createNodeHost } from "@pstdio/host-node";
import { type Command, UsageError } from "../command.ts";
import { startDashboard } from "../dashboard/server.ts";
import { stopSignal } from "../stop-signal.ts";

const DEFAULT_PORT = "4517";
const DEFAULT_HOST = "127.0.0.1";

/** Routine lines would scroll the link away. */
const logger: Logger = { info() {}, warn: console.warn, error: console.error };

export const serveCommand: Command = {
  options: {
    port: { value: "number", help: `Port to listen on; 0 picks a free one (default: ${DEFAULT_PORT})` },
    host: { value: "address", help: `Address to listen on (default: ${DEFAULT_HOST})` },
  },

  async run({ values: { port = DEFAULT_PORT, host: hostname = DEFAULT_HOST }, stateDir }) {
    if (!/^\d+$/.test(port) || Number(port) > 65_535) {
      throw new UsageError(`--port must be a number from 0 to 65535, got ${JSON.stringify(port)}`);
    }
    const host = createNodeHost({ logger, stateDir });
    try {
      const dashboard = await startDashboard(host, Number(port), hostname);
      const stopped = stopSignal();
      console.log(`The pstdio dashboard is at\n\n  ${dashboard.link}\n`);
      console.log("Anyone with this link gets a shell as you. Press Ctrl-C to stop.");
      await stopped;
      await dashboard.close();
    } finally {
      await host.dispose();
    }
  },
};
