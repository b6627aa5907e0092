import { randomUUID } from "node:crypto";
import { type Command, UsageError } from "../command.ts";

export const mcpCommand: Command = {
  options: {
    allow: { value: "words", help: "The programs that it may run, such as git,npm (required)" },
    "allow-env": { value: "names", help: "The variables that spawn may set, such as CI,PORT (default: none)" },
    name: { value: "name", help: "Share sessions with other runs that have this name" },
    keep: { help: "Leave its sessions running when it exits" },
  },

  async run({
    values: { name = randomUUID() },
    lists: { allow = [], "allow-env": allowEnv = [] },
    switches,
    stateDir,
  }) {
    const [allowed = [], allowedEnv = []] = [allow, allowEnv].map((lists) =>
      lists
        .join()
        .split(",")
        .flatMap((word) => word.trim() || []),
    );
    if (allowed.length === 0) throw new UsageError("--allow is needed, such as --allow git,npm");
    const phrase = allowed.find((word) => /\s/.test(word));
    if (phrase) throw new UsageError(`--allow takes programs, separated by commas, got ${JSON.stringify(phrase)}`);
    if (!/^[\w.-]{1,48}$/.test(name)) {
      throw new UsageError(`--name must be up to 48 letters, digits, "_", "." or "-", got ${JSON.stringify(name)}`);
    }
    // The MCP library is slow to load, and neither help nor a usage error needs it.
    const { serveMcp } = await import("../mcp/server.ts");
    await serveMcp({ appId: `mcp-${name}`, allowed, allowedEnv, stateDir, keep: switches.has("keep") });
  },
};
