import { wholeNumber } from "../arguments.ts";
import { subcommand } from "../command.ts";
import { shellsLeft } from "../dashboard/shells-left.ts";
import { stopSignal } from "../stop-signal.ts";

export const serveCommand = subcommand("serve", "Serve the dashboard and print its link")
  .option("--port <number>", "Port to listen on; 0 picks a free one", wholeNumber(0, 65_535), 4517)
  .option("--host <address>", "Address to listen on", "127.0.0.1")
  .action(async ({ port, host: hostname, stateDir }) => {
    // Node's HTTP is slow to load, and no other command needs it.
    const { startDashboard } = await import("../dashboard/server.ts");
    const { guestsHost } = await import("../hosts.ts");
    await using host = guestsHost(stateDir);
    const dashboard = await startDashboard(host, port, hostname);
    const stopped = stopSignal();
    console.log(`The pstdio dashboard is at\n\n  ${dashboard.link}\n`);
    console.log("Anyone with this link gets a shell as you. Press Ctrl-C to stop.");
    await stopped;
    await dashboard.close();
    const left = await shellsLeft(stateDir);
    if (left) console.log(`\n${left}\n`);
  });
