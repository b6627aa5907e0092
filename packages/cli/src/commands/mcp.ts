import { randomUUID } from "node:crypto";
import { subcommand, UsageError } from "../command.ts";

export const mcpCommand = subcommand("mcp", "Give an agent terminals, as an MCP server on stdio")
  .option("--sandbox", "Allow every program, in a sandbox that can write only to the current folder")
  .option("--network", "Let the sandbox use this machine's network")
  .option("--allow <words>", "The only programs that it may run, such as git,npm", commaSeparated)
  .option("--allow-env <names>", "The variables that spawn may set, such as CI,PORT", commaSeparated)
  .option("--inherit-env <names>", "More of your variables to pass on, such as SSH_AUTH_SOCK", commaSeparated)
  .option("--name <name>", "Share sessions with other runs that have this name")
  .option("--keep", "Leave its sessions running when it exits")
  .action(async (options) => {
    const { allow, allowEnv = [], inheritEnv = [], name = randomUUID(), keep = false, stateDir } = options;
    const { sandbox = false, network = false } = options;
    if (allow ? allow.length === 0 : !sandbox) {
      throw new UsageError("--sandbox or --allow is needed, such as --allow git,npm");
    }
    if (network && !sandbox) throw new UsageError("--network needs --sandbox. Without one, programs have the network");
    if (sandbox && keep) throw new UsageError("--keep cannot go with --sandbox, which ends when the server does");
    if (sandbox && inheritEnv.length > 0) {
      throw new UsageError("--inherit-env cannot go with --sandbox, which gets none of your variables");
    }
    const phrase = allow?.find((word) => /\s/.test(word));
    if (phrase) throw new UsageError(`--allow takes programs, separated by commas, got ${JSON.stringify(phrase)}`);
    // The entry is not quoted, because one like `KEY=value` may hold a secret.
    if (inheritEnv.some((each) => !/^[\w.()-]+$/.test(each))) {
      throw new UsageError(
        "--inherit-env takes exact names, such as SSH_AUTH_SOCK,KUBECONFIG, with no values or patterns",
      );
    }
    if (!/^[\w.-]{1,48}$/.test(name)) {
      throw new UsageError(`--name must be up to 48 letters, digits, "_", "." or "-", got ${JSON.stringify(name)}`);
    }
    // The MCP library is slow to load, and no other command needs it.
    const { serveMcp } = await import("../mcp/server.ts");
    await serveMcp({
      appId: `mcp-${name}`,
      allowed: allow,
      allowedEnv: allowEnv,
      inheritEnv,
      stateDir,
      keep,
      sandbox: sandbox ? { root: process.cwd(), network } : undefined,
    });
  });

function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").flatMap((word) => word.trim() || [])];
}
