// Everything that is particular to one coding agent lives in this file.

/**
 * A flag and its value. `names` lists spellings and conflicting flags, separated by `|`. The first is passed, unless
 * the caller has given any of them.
 */
export type Flag = [names: string, value?: string];

export interface AgentProfile {
  /**
   * Always passed. They keep the agent off the alternate screen, so that a long reply can be read whole, and make it
   * end with its session.
   */
  flags: Flag[];
  acceptEdits: Flag[];
  bypassPermissions: Flag[];
  /**
   * Text that the agent shows only while it works. It is needed where the agent, or an older version, reports no
   * status.
   */
  busyWhen?: string[];
  /** The agent draws its input box before it is ready, so the host must wait for its first status report. */
  reportsStatus?: boolean;
  /** Matches the lines that the agent draws between a reply and its input box. */
  decoration: RegExp;
  /** Matches the bullet or the indentation before each line of a reply. */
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
