import type { Logger } from "@pstdio/host";
import { createNodeHost } from "@pstdio/host-node";
import { type Command, UsageError } from "../command.ts";
import { startDashboard } from "../dashboard/server.ts";

const DEFAULT_PORT = "4517";
const DEFAULT_HOST = "127.0.0.1";

/** Routine lines would scroll the link away. */
const logger: Logger = { info() {}, warn: console.warn, error: console.error };

export const serveCommand: Command = {
  summary: "Serve the dashboard and print its link",
  options: {
    port: { value: "number", help: `Port to listen on; 0 picks a free one (default: ${DEFAULT_PORT})` },
    host: { value: "address", help: `Address to listen on (default: ${DEFAULT_HOST})` },
  },

  async run({ values: { port = DEFAULT_PORT, host: hostname = DEFAULT_HOST } }) {
    if (!/^\d+$/.test(port) || Number(port) > 65_535) {
      throw new UsageError(`--port must be a number from 0 to 65535, got ${JSON.stringify(port)}`);
    }
    const host = createNodeHost({ logger });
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

/** The listeners stay: npm passes Ctrl-C on, so it comes twice, and the second must not cut the clean-up short. */
function stopSignal(): Promise<unknown> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
}
