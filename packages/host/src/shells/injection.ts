// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { randomId } from "@pstdio/plumbing/bytes";
import { quote } from "shlex";
import { readBashArguments, readZshArguments, takesStartUpCommand } from "./arguments.ts";
import { bashHooks, OLDEST_HOOKED_BASH } from "./bash.ts";
import { fishHooks } from "./fish.ts";
import { posixHooks } from "./posix.ts";
import { powerShellHooks } from "./powershell.ts";
import { zshHooks } from "./zsh.ts";

type Environment = Record<string, string>;

/** A shell that is about to start. `env` is as much of its environment as is known. */
export interface ShellLaunch {
  /** The program's name or path. */
  program: string;
  args: readonly string[];
  env: Environment;
}

/**
 * How to start a shell with the hooks: write `script` to `file`, in a new private `folder`, and use these arguments.
 */
export interface Injection {
  markSecret: string;
  folder: string;
  file: string;
  /** The hooks. The script removes `folder` when the shell runs it. */
  script: string;
  args: string[];
  /** To be added to the shell's environment. */
  env?: Environment;
}

type Plan = Pick<Injection, "script" | "args" | "env">;
type Inject = (launch: ShellLaunch, place: { folder: string; file: string }, secret: string) => Plan | undefined;

const BASH_PROFILES = `
if [[ -e /etc/profile ]]; then . /etc/profile; fi
if [[ -r ~/.bash_profile ]]; then . ~/.bash_profile
elif [[ -r ~/.bash_login ]]; then . ~/.bash_login
elif [[ -r ~/.profile ]]; then . ~/.profile
fi`;

/**
 * Plans the hooks of an interactive shell that pstdio knows, with their file under the folder `temporary`. It is
 * `undefined` for anything else, which then starts as it was asked to.
 */
export function planInjection(launch: ShellLaunch, temporary: string): Injection | undefined {
  const markSecret = randomId();
  const folder = `${temporary}/pstdio-shell-${randomId()}`;
  // Zsh needs this name, and the others take any.
  const file = `${folder}/.zshenv`;
  const plan = INJECTORS.get(shellName(launch.program))?.(launch, { folder, file }, markSecret);
  return plan && { ...plan, markSecret, folder, file };
}

export function shellName(program: string): string {
  return program.replace(/^.*[\\/]|\.exe$/gi, "");
}

const removing = (folder: string): string => `(command -p rm -rf -- ${quote(folder)}) 2>/dev/null`;

const intoBash: Inject = ({ args: given, env }, { folder, file }, secret): Plan | undefined => {
  const start = readBashArguments(given);
  if (!start || ["POSIXLY_CORRECT", "SHELLOPTS"].some((name) => name in env)) return undefined;
  const { args, rcFile } = start;
  // The usual hooks are quoted, so that an older Bash need not parse them.
  const isOld = `(( BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < ${OLDEST_HOOKED_BASH} ))`;
  const hooks = `${removing(folder)}\nif ${isOld}; then ${posixHooks(secret)}else eval ${quote(bashHooks(secret))}; fi`;

  if (start.isBare) {
    // No file is read, so nothing can replace a PROMPT_COMMAND from the environment before the first prompt.
    const firstPrompt = "eval \"${PROMPT_COMMAND[*]/%/$'\\n'}\"";
    const script = [restore("PROMPT_COMMAND", env), hooks, "__pstdio_install", firstPrompt].join("\n");
    return { script, args, env: { PROMPT_COMMAND: `. ${quote(file)}` } };
  }
  if (start.isLogin) {
    // A login shell ignores --rcfile. In POSIX mode it reads ENV and nothing else, and has other defaults.
    const history = "HISTFILE" in env ? "" : "HISTFILE=~/.bash_history";
    const leavePosix = `set +o posix; shopt -u inherit_errexit 2>/dev/null; ${history}`;
    const script = [leavePosix, restore("ENV", env), hooks, BASH_PROFILES, "__pstdio_install"].join("\n");
    return { script, args: ["--posix", ...args], env: { ENV: file.replace(/[$`\\]/g, "\\$&") } };
  }
  const rc = rcPath(rcFile ?? "~/.bashrc");
  const script = [hooks, `if [[ -e ${rc} ]]; then . ${rc}; fi`, "__pstdio_install"].join("\n");
  return { script, args: ["--rcfile", file, ...args] };
};

const intoZsh: Inject = ({ args: given, env }, { folder }, secret) => {
  const start = readZshArguments(given);
  if (!start) return undefined;
  // With ZDOTDIR put back, Zsh finds the user's other files by itself.
  const own = '"${ZDOTDIR-$HOME}/.zshenv"';
  const rest = start.isBare ? "unsetopt rcs" : `if [[ -r ${own} ]]; then . ${own}; fi`;
  const script = [removing(folder), restore("ZDOTDIR", env), zshHooks(secret), rest].join("\n");
  return { script, args: start.args, env: { ZDOTDIR: folder } };
};

const intoFish: Inject = ({ args }, { folder, file }, secret) => {
  if (!takesStartUpCommand.fish(args)) return undefined;
  const quoted = (path: string): string => `'${path.replace(/['\\]/g, "\\$&")}'`;
  const script = `command rm -rf -- ${quoted(folder)} 2>/dev/null${fishHooks(secret)}`;
  return { script, args: [...args, "--init-command", `source ${quoted(file)}`] };
};

const intoPowerShell: Inject = ({ args }, { folder, file }, secret) => {
  if (!takesStartUpCommand.pwsh(args)) return undefined;
  const quoted = (path: string): string => `'${path.replace(/['‘’‚‛]/g, "$&$&")}'`;
  const script = `Remove-Item -Recurse -Force -LiteralPath ${quoted(folder)}${powerShellHooks(secret)}`;
  // Not as a script file, which the execution policy may forbid.
  const command = `Invoke-Expression (Get-Content -Raw -Force -LiteralPath ${quoted(file)})`;
  return { script, args: [...args, "-NoExit", "-Command", command] };
};

const intoPosix: Inject = ({ program, args, env }, { folder, file }, secret) => {
  const name = shellName(program);
  const options = name === "busybox" ? args.slice(1) : args;
  if (name === "busybox" && !/^a?sh$/.test(args[0] ?? "")) return undefined;
  if (!options.every((word) => /^-[ils]+$/.test(word))) return undefined;
  // A shell expands the name in ENV. Without one, a Korn shell reads a file of its own.
  const fallback = name.includes("ksh") ? `$HOME/.${name === "mksh" ? name : "ksh"}rc` : "";
  const own = `eval "__pstdio_own=\\"\${ENV-${fallback}}\\""; if [ -r "$__pstdio_own" ]; then . "$__pstdio_own"; fi`;
  const script = [removing(folder), restore("ENV", env), posixHooks(secret), own, "__pstdio_install"].join("\n");
  return { script, args: [...args], env: { ENV: file.replace(/[$`\\]/g, "\\$&") } };
};

const INJECTORS = new Map([
  ...Object.entries({ bash: intoBash, zsh: intoZsh, fish: intoFish, pwsh: intoPowerShell }),
  ...["sh", "dash", "ash", "busybox", "ksh", "ksh93", "mksh", "oksh"].map((name) => [name, intoPosix] as const),
]);

/** `--rcfile` expands a tilde and, unlike `.`, never searches PATH. */
function rcPath(path: string): string {
  if (path.startsWith("~/")) return `~/${quote(path.slice(2))}`;
  return quote(path.includes("/") ? path : `./${path}`);
}

/** Gives the shell code that restores a variable which was borrowed to load the hooks. */
function restore(name: string, env: Environment): string {
  const value = env[name];
  return value === undefined ? `unset ${name}` : `${name}=${quote(value)}`;
}
