import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import type { AgentProfile } from "./profile.ts";

/** The agents that `spawnCodingAgent` knows: Claude Code, Codex, Gemini CLI and opencode. */
export type CodingAgent = "claude" | "codex" | "gemini" | "opencode";

export const AGENTS: Record<CodingAgent, AgentProfile> = { claude, codex, gemini, opencode };
