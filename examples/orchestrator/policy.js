/** Where the dialogs of Claude Code, of Gemini CLI, and of Codex and opencode show the command. */
const COMMAND_IN_DIALOG = [
  /^Bash command\n[^\n]*\n+(.*?)\n+Do you want to proceed\?$/s,
  /^\? Shell [^\n]*\n+(.*?)\n+Allow execution of [^\n]*$/s,
  /\n\$ (.*)$/s,
];

const REFUSE = /^(?:No\b|Reject)/;

/** Trusts the folder, allows exactly these commands, and refuses any other. A question of any other kind is an error. */
export function allowOnly(commands) {
  return ({ question, options, text, truncated }) => {
    const command = COMMAND_IN_DIALOG.map((pattern) => pattern.exec(text)?.[1].replace(/^ +| +$/g, "")).find(Boolean);
    // What shows of a command that was cut may look like one that is allowed, or like another question.
    if (truncated) return REFUSE;
    if (command !== undefined) return commands.includes(command) ? /^(?:Yes|Yes, proceed.*|Allow once)$/ : REFUSE;
    if (/^(?:Do you )?trust .*folder\?/i.test(question)) return /^Yes|^Trust (?:and|folder)/;
    throw new Error(`It needs a person to answer: ${question} (${options.join(", ")})`);
  };
}
