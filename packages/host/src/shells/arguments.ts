/** What an interactive shell's arguments say about its start-up files. */
export interface ShellStart {
  isLogin: boolean;
  /** Whether the shell reads no start-up files. */
  isBare: boolean;
  /** Bash's `--rcfile`. */
  rcFile?: string | undefined;
  /** The arguments, less those that would keep the shell from reading the hooks. */
  args: string[];
}

/** Options that change neither which files are read nor how they are parsed. */
const BASH_OPTIONS = /^(history|histexpand|emacs|vi|ignoreeof|noclobber|notify|pipefail|monitor|nounset)$/;
const ZSH_OPTIONS = /^(no)?(zle|emacs|vi|beep|promptsp|promptcr|globalrcs|ignoreeof|monitor|interactive|login)$/;

/**
 * Reads Bash's arguments. It gives `undefined` for a script, `-c`, or any argument whose meaning the hooks might
 * change.
 */
export function readBashArguments(given: readonly string[]): ShellStart | undefined {
  const args: string[] = [];
  let rcFile: string | undefined;
  const words = [...given];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "--rcfile" || word === "--init-file") {
      rcFile = words.shift();
      if (!rcFile) return undefined;
    } else if (/^[-+][oO]$/.test(word)) {
      const option = words.shift() ?? "";
      if (word.endsWith("o") ? !BASH_OPTIONS.test(option) : !option) return undefined;
      args.push(word, option);
    } else if (/^(--(norc|noprofile|login|noediting)|-[ilsmbCHu]+|\+[mH]+)$/.test(word)) args.push(word);
    else return undefined;
  }
  const isLogin = args.some((word) => word === "--login" || /^-\w*l/.test(word));
  return { isLogin, isBare: args.includes(isLogin ? "--noprofile" : "--norc"), rcFile, args };
}

/**
 * Reads Zsh's arguments. It gives `undefined` for a script, `-c`, or any argument whose meaning the hooks might change.
 */
export function readZshArguments(given: readonly string[]): Pick<ShellStart, "isBare" | "args"> | undefined {
  const args: string[] = [];
  let isBare = false;
  const words = [...given];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (/^(-[dfilsV]+|\+[mZ]+)$/.test(word)) {
      isBare ||= word.includes("f");
      if (!/^-f+$/.test(word)) args.push(word.replaceAll("f", ""));
      continue;
    }
    const spelled = /^[-+]o$/.test(word) ? [word, words.shift() ?? ""] : [word];
    const name = spelled[1] ?? (word.startsWith("--") ? word : "");
    const option = name.toLowerCase().replace(/[-_]/g, "");
    if (option === (word === "+o" ? "rcs" : "norcs")) isBare = true;
    else if (ZSH_OPTIONS.test(option)) args.push(...spelled);
    else return undefined;
  }
  return { isBare, args };
}

/** Whether fish or PowerShell, given these arguments, is interactive and has room for one more start-up command. */
export const takesStartUpCommand = {
  fish: (given: readonly string[]): boolean =>
    given.every((word) => /^(-[ilNP]+|--(interactive|login|no-config|private))$/.test(word)),
  pwsh: (given: readonly string[]): boolean =>
    given.every((word) => /^--?(l|login|nol|nologo|nop|noprofile|noprofileloadtime|i|interactive)$/i.test(word)),
};
