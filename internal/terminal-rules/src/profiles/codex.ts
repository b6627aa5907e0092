import type { AgentProfile } from "./profile.ts";

const POLICIES = "--dangerously-bypass-approvals-and-sandbox|--yolo|--full-auto";

export const codex: AgentProfile = {
  name: "codex",
  kind: "agent",
  processes: ["codex"],
  flags: [["--no-alt-screen"], ["--no-daemon|--remote"]],
  acceptEdits: [
    [`--sandbox|-s|${POLICIES}`, "workspace-write"],
    [`--ask-for-approval|-a|${POLICIES}`, "never"],
  ],
  bypassPermissions: [[`${POLICIES}|--ask-for-approval|-a`]],
  reportsStatus: true,
  // It takes an Enter within 120 ms of a burst of text as a newline.
  textGapMs: 135,
  decoration: [/^[─ ]*Worked for <?\d+[hms]\b/, "• Working ("],
  margin: ["• ", "  "],
};
