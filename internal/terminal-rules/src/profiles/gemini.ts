import type { AgentProfile } from "./profile.ts";

export const gemini: AgentProfile = {
  name: "gemini",
  kind: "agent",
  processes: ["gemini"],
  flags: [],
  leastVersion: "0.2",
  acceptEdits: [["--approval-mode|--yolo|-y", "auto_edit"]],
  bypassPermissions: [["--approval-mode|--yolo|-y", "yolo"]],
  busyWhen: ["Working… (", "(esc to cancel, "],
  hasAnimatedHint: true,
  // It takes an Enter as a newline for 40 ms after it has drawn a paste.
  pasteGapMs: 80,
  dialog: { above: /^(?:.*\n)?(?=╭─)/s, cutWhen: [/\.{3} .*\bhidden\b/, /^(?!╭).*Allow once/s] },
  decoration: [
    /^─{20}/,
    /^ (?:Shift\+Tab to|auto-accept edits|YOLO|plan Shift|Press Ctrl\+O to)/,
    / {4}\? for shortcuts$/,
  ],
  margin: ["✦ ", "  "],
};
