import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import type { AgentProfile } from "./profile.ts";

/**
 * The agents that `spawnCodingAgent` knows: Claude Code, Codex, Gemini CLI and opencode.
 *
 * These are the flags that each agent always gets, and those for each `permissionMode`:
 *
 * | Agent | Least version | Always | `acceptEdits` | `bypassPermissions` |
 * |---|---|---|---|---|
 * | `claude` | 1.0.61 | `--settings '{"tui":"default"}'` | `--permission-mode acceptEdits` | `--permission-mode bypassPermissions` |
 * | `codex` | 0.156 | `--no-alt-screen --no-daemon` | `--sandbox workspace-write --ask-for-approval never` | `--dangerously-bypass-approvals-and-sandbox` |
 * | `gemini` | 0.2 | | `--approval-mode auto_edit` | `--approval-mode yolo` |
 * | `opencode` | 1.17.18 | | | `--auto` |
 *
 * - A prompt is `truncated` when the top of Claude Code's or Gemini CLI's dialog has left the screen, or when Claude
 *   Code says "↑ 30 more lines", Codex says "[… 46 lines]" or Gemini CLI says "30 hidden". opencode marks no cut, so
 *   its prompt is `truncated` whenever its dialog has its full height, which a command of seven rows gives it.
 * - An agent may draw its input box before it can take a task. Unless it reports its status, its first box or dialog
 *   counts only after 1.5 s on the screen. `submit` is `busy` while a page such as `/status` covers the box.
 * - opencode runs on the alternate screen, which `read` does not see. Its `--mini` mode is not used, because that
 *   would hide a loop until the paragraph ends. If a reply came too fast to be drawn whole, the host pages back to
 *   the task and down again. It goes through at most 400 pages (3,200 rows at 80×24) with up to 3 s for each. The
 *   reply is `truncated` if that fails, as it does when one line is repeated many times or the keys are rebound, or
 *   if `until` ends the turn first. More `rows` make the paging rarer.
 */
export type CodingAgent = "claude" | "codex" | "gemini" | "opencode";

export const AGENTS: Record<CodingAgent, AgentProfile> = { claude, codex, gemini, opencode };
