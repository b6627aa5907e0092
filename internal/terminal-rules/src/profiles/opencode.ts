import type { AgentProfile } from "./profile.ts";

export const opencode: AgentProfile = {
  name: "opencode",
  kind: "agent",
  processes: ["opencode"],
  // Not `--mini`, which shows nothing of a paragraph until it ends, and so would hide a loop.
  flags: [],
  acceptEdits: [],
  bypassPermissions: [["--auto"]],
  busyWhen: ["esc interrupt"],
  hasAnimatedHint: true,
  decoration: ["▣ "],
  margin: ["     "],
};
