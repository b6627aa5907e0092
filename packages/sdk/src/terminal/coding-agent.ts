import { RpcError } from "@pstdio/rpc";
import { type AgentProfile, type Flag, PROFILES } from "./agent-profiles.ts";
import type { TerminalHandle } from "./handle.ts";
import type { TurnResult } from "./waiting.ts";

export type CodingAgent = "claude" | "codex" | "gemini" | "opencode";

export interface CodingAgentOptions {
  /** `"acceptEdits"`, the default, lets the agent edit its folder. `"bypassPermissions"` lets it do anything. */
  permissionMode?: "acceptEdits" | "bypassPermissions";
  model?: string;
  cwd?: string | null;
  cols?: number;
  rows?: number;
  /** Added to the agent's environment. A spawn that has any always asks the user. */
  env?: Record<string, string>;
  /** A label, which lists show, and which the command line and MCP take in place of the id. */
  name?: string;
  /** Gives up on a spawn that is still being approved or started. */
  signal?: AbortSignal;
  /** Passed last, as given. A flag that is here replaces the one that pstdio would have passed. */
  extraArgs?: string[];
}

export const profileOf = (program: string | undefined): AgentProfile | undefined =>
  Object.entries(PROFILES).find(([name]) => name === program)?.[1];

/** The arguments that start an agent so that it can be driven, and does not stall on its own approval prompts. */
export function codingAgentArgs(agent: CodingAgent, options: CodingAgentOptions): string[] {
  const { permissionMode = "acceptEdits", model, extraArgs = [] } = options;
  const profile = profileOf(agent);
  if (!profile) throw notOneOf("agent", Object.keys(PROFILES), agent);
  const modes = ["acceptEdits", "bypassPermissions"];
  if (!modes.includes(permissionMode)) throw notOneOf("permissionMode", modes, permissionMode);
  if (model !== undefined && (typeof model !== "string" || !/^[^\s-]\S*$/.test(model))) {
    throw new RpcError("invalid", `model must be one word that does not start with -, got ${JSON.stringify(model)}`);
  }
  if (!Array.isArray(extraArgs)) throw new RpcError("invalid", "extraArgs must be an array of strings");

  const given = new Set(extraArgs.map((argument) => String(argument).split("=")[0]));
  const modelFlags: Flag[] = model === undefined ? [] : [["--model|-m", model]];
  const ours = [...profile[permissionMode], ...modelFlags, ...profile.flags].flatMap(([names, ...value]) => {
    const all = names.split("|");
    return all.some((name) => given.has(name)) ? [] : ([all[0], ...value] as string[]);
  });
  return [...ours, ...extraArgs];
}

/** The same handle, whose turns give the reply without what the agent draws around it. */
export function withPlainReplies(handle: TerminalHandle, profile: AgentProfile | undefined): TerminalHandle {
  if (!profile) return handle;
  const plain = (turn: TurnResult): TurnResult => {
    const lines = turn.text.split("\n");
    const end = lines.findLastIndex((line) => line !== "" && !profile.decoration.test(line));
    const reply = lines.slice(0, end + 1).map((line) => (profile.margin ? line.replace(profile.margin, "") : line));
    return { ...turn, text: reply.join("\n") };
  };
  return {
    ...handle,
    submit: (text, options) => handle.submit(text, options).then(plain),
    continueTurn: (options) => handle.continueTurn(options).then(plain),
  };
}

const notOneOf = (field: string, allowed: string[], got: unknown): RpcError =>
  new RpcError("invalid", `${field} must be one of ${allowed.join(", ")}, got ${JSON.stringify(got)}`);
