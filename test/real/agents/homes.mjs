import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { dirname, join } from "node:path";

const KEY = "made-up";

/** What points each agent at the scripted model, and makes it ask before it runs a command. */
const SETTINGS = {
  claude: (url) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_AUTH_TOKEN: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    files: { ".claude.json": { hasCompletedOnboarding: true } },
  }),
  codex: (url) => ({
    env: { OPENAI_SCRIPTED_KEY: KEY },
    extraArgs: ["--sandbox", "read-only", "--ask-for-approval", "on-request"],
    files: {
      ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
env_key = "OPENAI_SCRIPTED_KEY"
wire_api = "responses"
`,
    },
  }),
  gemini: (url) => ({
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: url },
    files: {
      ".gemini/settings.json": {
        security: { auth: { selectedType: "gemini-api-key" } },
        model: { name: "gemini-2.5-flash", disableLoopDetection: true },
      },
    },
  }),
  opencode: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1" },
    files: {
      ".config/opencode/opencode.json": {
        model: "scripted/scripted",
        permission: { bash: "ask" },
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: KEY },
            models: { scripted: {} },
          },
        },
      },
    },
  }),
};

export const AGENTS = Object.keys(SETTINGS);

/** Options for `spawnCodingAgent`: a new home, and a new project in it. With no `url`, the agent has never been set up. */
export function newHome(agent, url) {
  if (!process.env.AGENT_SANDBOX || Object.keys(networkInterfaces()).some((name) => name !== "lo"))
    throw new Error("Agents run only in the sandbox: use npm run test:real agents");
  const home = mkdtempSync("/sandbox/a");
  const { files = {}, env, extraArgs } = url ? SETTINGS[agent](url) : {};
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  const cwd = join(home, "project");
  execFileSync("git", ["init", "--quiet", cwd]);
  return { cwd, env: { ...env, HOME: home }, extraArgs };
}
