import { subcommand, UsageError } from "../command.ts";

export const stdioCommand = subcommand("stdio", "Serve this machine's keeper to a host, on stdin and stdout").action(
  async ({ stateDir }) => {
    if (process.stdin.isTTY) throw new UsageError("stdio is started by a host whose provider has keeper: true");
    const { serveOnStdio } = await import("../hosts.ts");
    await serveOnStdio(stateDir);
  },
);
