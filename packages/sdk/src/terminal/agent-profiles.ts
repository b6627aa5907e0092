// All that is particular to each coding agent.

/** A flag with its value. It is left out if the caller gives any of its `|`-separated names, of which the first is used. */
export type Flag = [names: string, value?: string];

export interface AgentProfile {
  /** These keep it off the alternate screen, so that a long reply can be had whole, and make it end with its session. */
  flags: Flag[];
  acceptEdits: Flag[];
  bypassPermissions: Flag[];
  /** What it shows only while it works, for an agent or an older version that reports no status. */
  busyWhen?: string[];
  /** It reports its status once it is ready, and draws its input box before that. */
  reportsStatus?: boolean;
  /** The lines that it puts between a reply and its input box. */
  decoration: RegExp;
  /** The bullet or the indentation before each line of a reply. */
  margin?: RegExp;
}

const CODEX_POLICIES = "--dangerously-bypass-approvals-and-sandbox|--yolo|--full-auto";

export const PROFILES = {
  claude: {
    flags: [["--settings", '{"tui":"default"}']],
    acceptEdits: [["--permission-mode|--dangerously-skip-permissions", "acceptEdits"]],
    bypassPermissions: [["--permission-mode|--dangerously-skip-permissions", "bypassPermissions"]],
    busyWhen: ["esc to interrupt"],
    decoration: /^[✻✢✶✽·*] \p{Lu}\S*(?: for \d|…)|^ +⎿ +(?:Tip: |Waiting…)|^ {24,}\S.*(?: \/\w+|ctrl\+\w)/u,
    margin: /^(?:[●⏺] | {2})/,
  },
  codex: {
    flags: [["--no-alt-screen"], ["--no-daemon|--remote"]],
    acceptEdits: [
      [`--sandbox|-s|${CODEX_POLICIES}`, "workspace-write"],
      [`--ask-for-approval|-a|${CODEX_POLICIES}`, "never"],
    ],
    bypassPermissions: [[`${CODEX_POLICIES}|--ask-for-approval|-a`]],
    reportsStatus: true,
    decoration: /^[─ ]*Worked for <?\d+[hms]\b|^• Working \(/,
    margin: /^(?:• | {2})/,
  },
  gemini: {
    flags: [],
    acceptEdits: [["--approval-mode|--yolo|-y", "auto_edit"]],
    bypassPermissions: [["--approval-mode|--yolo|-y", "yolo"]],
    busyWhen: ["Working… (", "(esc to cancel, "],
    decoration: /^─{20}|^ (?:Shift\+Tab to|auto-accept edits|YOLO|plan Shift|Press Ctrl\+O to)| {4}\? for shortcuts$/,
    margin: /^(?:✦ | {2})/,
  },
  opencode: {
    // Not `--mini`, which shows nothing of a paragraph until it ends, and so would hide a loop.
    flags: [],
    acceptEdits: [],
    bypassPermissions: [["--auto"]],
    busyWhen: ["esc interrupt"],
    decoration: /^ *▣ /,
    margin: /^ {5}/,
  },
} satisfies Record<string, AgentProfile>;
