import { RpcError } from "@pstdio/rpc";

export type CodingAgent = "claude" | "codex";

export interface CodingAgentOptions {
  /** `"acceptEdits"`, the default, lets the agent edit its folder. `"bypassPermissions"` lets it do anything. */
  permissionMode?: "acceptEdits" | "bypassPermissions";
  model?: string;
  cwd?: string | null;
  cols?: number;
  rows?: number;
  /** Passed last, as given. */
  extraArgs?: string[];
}

const FLAGS = {
  claude: {
    acceptEdits: ["--permission-mode", "acceptEdits"],
    bypassPermissions: ["--permission-mode", "bypassPermissions"],
  },
  codex: {
    acceptEdits: ["--sandbox", "workspace-write", "--ask-for-approval", "never"],
    bypassPermissions: ["--dangerously-bypass-approvals-and-sandbox"],
  },
};

/** The arguments that start an agent so that it does not stall on its own approval prompts. */
export function codingAgentArgs(agent: CodingAgent, options: CodingAgentOptions): string[] {
  const { permissionMode = "acceptEdits", model, extraArgs = [] } = options;
  const flags = pick(pick(FLAGS, agent, "agent"), permissionMode, "permissionMode");
  if (model !== undefined && (typeof model !== "string" || !/^[^\s-]\S*$/.test(model))) {
    throw new RpcError("invalid", `model must be one word that does not start with -, got ${JSON.stringify(model)}`);
  }
  if (!Array.isArray(extraArgs)) throw new RpcError("invalid", "extraArgs must be an array of strings");
  return [...flags, ...(model === undefined ? [] : ["--model", model]), ...extraArgs];
}

function pick<Table extends object, Key extends keyof Table>(table: Table, key: Key, field: string): Table[Key] {
  if (Object.hasOwn(table, key)) return table[key];
  throw new RpcError("invalid", `${field} must be one of ${Object.keys(table).join(", ")}, got ${JSON.stringify(key)}`);
}
