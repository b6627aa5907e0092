import type { AgentProfile } from "./profile.ts";

export const opencode: AgentProfile = {
  name: "opencode",
  kind: "agent",
  processes: ["opencode"],
  // Not `--mini`, which shows nothing of a paragraph until it ends, and so would hide a loop.
  flags: [],
  leastVersion: "1.17.18",
  acceptEdits: [],
  bypassPermissions: [["--auto"]],
  busyWhen: ["esc interrupt"],
  hasAnimatedHint: true,
  dialog: {
    above: /^.*?(?= {2}┃ {2}△ )/s,
    // Nothing marks a cut. The dialog stops growing at 14 rows from its title, or where the screen leaves no more room.
    cutWhen: [/^ {2}┃ {2}△ .*(?:\n {2}┃.*){13}/, /^(?! {2}┃ {2}△ ).*Allow once/s],
  },
  pagedTaskMargin: "  ┃  ",
  decoration: ["▣ "],
  margin: ["     "],
};
