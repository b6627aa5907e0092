import type { AgentProfile } from "./profile.ts";

const POLICIES = "--dangerously-bypass-approvals-and-sandbox|--yolo|--full-auto";

export const codex: AgentProfile = {
  name: "codex",
  kind: "agent",
  processes: ["codex"],
  flags: [["--no-alt-screen"], ["--no-daemon|--remote"]],
  leastVersion: "0.156",
  acceptEdits: [
    [`--sandbox|-s|${POLICIES}`, "workspace-write"],
    [`--ask-for-approval|-a|${POLICIES}`, "never"],
  ],
  bypassPermissions: [[`${POLICIES}|--ask-for-approval|-a`]],
  reportsStatus: true,
  // For the versions that report no status.
  busyWhen: [" • esc to interrupt)"],
  hasAnimatedHint: true,
  // The footer has the model and the folder only once the agent has a session.
  startedWhen: /^›.*\n *\n {2}\S.* · [~/]/m,
  dialog: { above: /^.*?(?= {2}Would you like to )/s, cutWhen: [/\[… \d+ lines?\]/] },
  // It takes an Enter within 120 ms of a burst of text as a newline.
  textGapMs: 135,
  decoration: [/^[─ ]*Worked for <?\d+[hms]\b/, "• Working ("],
  margin: ["• ", "  "],
};
