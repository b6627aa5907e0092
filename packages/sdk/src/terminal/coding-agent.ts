import { RpcError } from "@pstdio/rpc";
import { AGENTS, type CodingAgent, type Flag } from "@pstdio/terminal-rules/profiles";
import type { SpawnOptions } from "./spawn-options.ts";

export type { CodingAgent };

/** The options of `spawnCodingAgent`. An agent inherits few variables, so pass its API key in `env`. */
export interface CodingAgentOptions extends Omit<SpawnOptions, "args" | "profile"> {
  /**
   * What the agent may do without asking.
   *
   * `"acceptEdits"`, the default, lets it edit its folder. Whether it asks before a shell command depends on the agent.
   * `"bypassPermissions"` lets it do anything, though an agent may first ask you to accept the risk.
   */
  permissionMode?: "acceptEdits" | "bypassPermissions";
  /** The value of the agent's `--model` flag. It must be one word that does not start with `-`. */
  model?: string;
  /** More arguments, which are passed last and as given. A flag here replaces the one that pstdio would have passed. */
  extraArgs?: string[];
}

/** The arguments that start an agent so that it can be driven, and does not stall on its own approval prompts. */
export function codingAgentArgs(agent: CodingAgent, options: CodingAgentOptions): string[] {
  const { permissionMode = "acceptEdits", model, extraArgs = [] } = options;
  if (!Object.hasOwn(AGENTS, agent)) throw notOneOf("agent", Object.keys(AGENTS), agent);
  const profile = AGENTS[agent];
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

/** How a parser of arguments complains of one that it does not know. */
const UNKNOWN_FLAG = /\b(?:unknown|unexpected|unrecognized) (?:option|argument|flag)s?\b.*/i;
const LISTS_OPTIONS = /^Options:/m;

/** Why an agent that exited with this output could not start, if that is because it lacks a flag that we passed. */
export function whyTooOld(agent: CodingAgent, options: CodingAgentOptions, output: string): string | undefined {
  const { extraArgs = [] } = options;
  const ours = codingAgentArgs(agent, options).filter((each) => each.startsWith("--") && !extraArgs.includes(each));
  const wordsOf = (text: string): string[] => text.match(/\w[\w-]*/g) ?? [];
  const complaint = UNKNOWN_FLAG.exec(output)?.[0];
  // Some print their usage and nothing else.
  const isLacking = (flag: string): boolean =>
    complaint
      ? wordsOf(complaint).includes(flag.slice(2))
      : LISTS_OPTIONS.test(output) && !output.split(/[\s,]/).includes(flag);
  const flag = ours.find(isLacking);
  return flag && `This ${agent} has no ${flag}: update it to ${AGENTS[agent].leastVersion} or later`;
}

const notOneOf = (field: string, allowed: string[], got: unknown): RpcError =>
  new RpcError("invalid", `${field} must be one of ${allowed.join(", ")}, got ${JSON.stringify(got)}`);
