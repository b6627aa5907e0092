import type { AgentProfile } from "./profile.ts";

export const claude: AgentProfile = {
  name: "claude",
  kind: "agent",
  processes: ["claude"],
  flags: [["--settings", '{"tui":"default"}']],
  leastVersion: "1.0.61",
  acceptEdits: [["--permission-mode|--dangerously-skip-permissions", "acceptEdits"]],
  bypassPermissions: [["--permission-mode|--dangerously-skip-permissions", "bypassPermissions"]],
  // For the versions that report no status.
  busyWhen: ["esc to interrupt"],
  hasAnimatedHint: true,
  dialog: { above: /^(?:.*\n)?(?=─{20})/s, cutWhen: [/^ [↑↓] \d+ more lines?/m, /^(?!─).*Do you want to /s] },
  decoration: [/^[✻✢✶✽·*] \p{Lu}\S*(?: for \d|…)/u, /^ +⎿ +(?:Tip: |Waiting…)/, /^ {24,}\S.*(?: \/\w+|ctrl\+\w)/],
  margin: ["● ", "⏺ ", "  "],
};
