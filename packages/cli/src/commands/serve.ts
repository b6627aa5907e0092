import { createNodeHost } from "@pstdio/host-node";
import { wholeNumber } from "../arguments.ts";
import type { Command } from "../command.ts";
import { startDashboard } from "../dashboard/server.ts";
import { logger } from "../logger.ts";
import { stopSignal } from "../stop-signal.ts";

const DEFAULT_PORT = 4517;
const DEFAULT_HOST = "127.0.0.1";

export const serveCommand: Command = {
  options: {
    port: { value: "number", help: `Port to listen on; 0 picks a free one (default: ${DEFAULT_PORT})` },
    host: { value: "address", help: `Address to listen on (default: ${DEFAULT_HOST})` },
  },

  async run(invocation) {
    const port = wholeNumber(invocation, "port", 0, 65_535) ?? DEFAULT_PORT;
    const host = createNodeHost({ logger, stateDir: invocation.stateDir });
    try {
      const dashboard = await startDashboard(host, port, invocation.values.host ?? DEFAULT_HOST);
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
