import type { AgentProfile } from "./profile.ts";

export const claude: AgentProfile = {
  name: "claude",
  kind: "agent",
  processes: ["claude"],
  flags: [["--settings", '{"tui":"default"}']],
  acceptEdits: [["--permission-mode|--dangerously-skip-permissions", "acceptEdits"]],
  bypassPermissions: [["--permission-mode|--dangerously-skip-permissions", "bypassPermissions"]],
  // For the versions that report no status.
  busyWhen: ["esc to interrupt"],
  hasAnimatedHint: true,
  decoration: [/^[✻✢✶✽·*] \p{Lu}\S*(?: for \d|…)/u, /^ +⎿ +(?:Tip: |Waiting…)/, /^ {24,}\S.*(?: \/\w+|ctrl\+\w)/],
  margin: ["● ", "⏺ ", "  "],
};
