// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { quote } from "shlex";
import type { Environment, Launch } from "../platform/platform.ts";
import { bashHooks } from "./bash-hooks.ts";
import { readBashArguments, readZshArguments } from "./shell-arguments.ts";
import { zshHooks } from "./zsh-hooks.ts";

/** A launch whose shell marks each command and each prompt in its output. */
export interface HookedShell {
  launch: Launch;
  markSecret: string;
  /** The shell removes its start-up file as it reads it. This is for one that never got so far. */
  removeFiles(): void;
}

/** How to make a shell read `script` from `file`. */
interface Injection {
  script: string;
  args: string[];
  env?: Environment;
}

const SECRET_BYTES = 16;

const BASH_PROFILES = `
if [[ -e /etc/profile ]]; then . /etc/profile; fi
if [[ -r ~/.bash_profile ]]; then . ~/.bash_profile
elif [[ -r ~/.bash_login ]]; then . ~/.bash_login
elif [[ -r ~/.profile ]]; then . ~/.profile
fi`;

/** Adds the hooks to an interactive Bash or Zsh. Undefined for anything else, which then starts as it was asked to. */
export function hookShell(launch: Launch): HookedShell | undefined {
  const inject = launch.program === "bash" ? intoBash : launch.program === "zsh" ? intoZsh : undefined;
  if (!inject) return undefined;
  const markSecret = randomBytes(SECRET_BYTES).toString("hex");
  const folder = resolve(tmpdir(), `pstdio-shell-${randomBytes(SECRET_BYTES).toString("hex")}`);
  // Zsh needs this name, and Bash takes any.
  const file = join(folder, ".zshenv");
  const injection = inject(launch, file, markSecret);
  if (!injection) return undefined;

  const removeFiles = (): void => {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // The session is over, and there is nobody to tell.
    }
  };
  try {
    mkdirSync(folder, { mode: 0o700 });
    writeFileSync(file, `(command -p rm -rf -- ${quote(folder)}) 2>/dev/null\n${injection.script}\n`);
  } catch {
    // A full or read-only temporary folder must not cost the user their shell.
    removeFiles();
    return undefined;
  }
  const { args, env } = injection;
  return { launch: { ...launch, args, env: { ...launch.env, ...env } }, markSecret, removeFiles };
}

function intoBash({ args: given, env, file: program }: Launch, file: string, secret: string): Injection | undefined {
  const start = readBashArguments(given);
  // Apple's Bash is too old for the hooks, and would not read ENV.
  const isApples = process.platform === "darwin" && program === "/bin/bash";
  if (!start || isApples || ["POSIXLY_CORRECT", "SHELLOPTS"].some((name) => name in env)) return undefined;
  const { args, rcFile } = start;
  const hooks = bashHooks(secret);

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
}

function intoZsh({ args: given, env }: Launch, file: string, secret: string): Injection | undefined {
  const start = readZshArguments(given);
  if (!start) return undefined;
  // With ZDOTDIR put back, Zsh finds the user's other files by itself.
  const own = '"${ZDOTDIR-$HOME}/.zshenv"';
  const rest = start.isBare ? "unsetopt rcs" : `if [[ -r ${own} ]]; then . ${own}; fi`;
  const script = [restore("ZDOTDIR", env), zshHooks(secret), rest].join("\n");
  return { script, args: start.args, env: { ZDOTDIR: resolve(file, "..") } };
}

/** `--rcfile` expands a tilde and, unlike `.`, never searches PATH. */
function rcPath(path: string): string {
  if (path.startsWith("~/")) return `~/${quote(path.slice(2))}`;
  return quote(path.includes("/") ? path : `./${path}`);
}

/** Gives a variable that carried the hooks its own value again. */
function restore(name: string, env: Environment): string {
  const value = env[name];
  return value === undefined ? `unset ${name}` : `${name}=${quote(value)}`;
}
