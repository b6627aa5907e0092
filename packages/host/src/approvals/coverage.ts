import { MAX_COVERED_LINE_CHARS, type OpenRequest, type Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { type PlainCommand, plainCommands } from "./plain-commands.ts";

export type Dialect = NonNullable<Provider["shell"]>;

/** Words that only a shell can act on. Allowing one would make its lines fail, as no program has its name. */
// biome-ignore format: a table reads better than a column
const SHELL_WORDS: Record<Dialect, ReadonlySet<string>> = {
  posix: new Set([
    "alias", "bg", "break", "builtin", "command", "continue", "declare", "eval", "exec", "exit", "export", "fc", "fg",
    "getopts", "hash", "jobs", "let", "local", "popd", "pushd", "read", "readonly", "return", "set", "shift", "shopt",
    "source", "times", "trap", "type", "typeset", "ulimit", "umask", "unalias", "unset", "wait",
  ]),
  cmd: new Set([
    "assoc", "break", "call", "chdir", "cls", "color", "copy", "date", "del", "dir", "dpath", "echo", "endlocal",
    "erase", "exit", "for", "ftype", "goto", "if", "keys", "md", "mkdir", "mklink", "move", "path", "pause", "popd",
    "prompt", "pushd", "rd", "rem", "ren", "rename", "rmdir", "set", "setlocal", "shift", "start", "time", "title",
    "type", "ver", "verify", "vol",
  ]),
};

/** One plain command for `cmd.exe`. Its word may hold no dot, since `cmd.exe` reads `echo.x` as the builtin `echo`. */
const CMD_LINE = /^ *\w[\w-]*(?: +[\w./\\:+=@~*?-]+)* *$/;

/** The words that must be allowed for a line to run unasked, in order and once each, or `null` if it always asks. */
export function coverageOf(line: string, dialect: Dialect): { words: string[] } | null {
  const words = coverableCommands(line, dialect)?.flatMap(({ word }) => (word === "cd" ? [] : [word]));
  // A line with only `cd` must ask, because its error message could reveal the value of any variable.
  return words?.length ? { words: [...new Set(words)] } : null;
}

function coverableCommands(line: string, dialect: Dialect): PlainCommand[] | null {
  if (line.length > MAX_COVERED_LINE_CHARS) return null;
  const commands = dialect === "posix" ? plainCommands(line) : cmdCommands(line);
  const needsShell = commands?.some(({ word }) => SHELL_WORDS[dialect].has(word.toLowerCase()));
  return needsShell ? null : commands;
}

function cmdCommands(line: string): PlainCommand[] | null {
  const [word, ...rest] = CMD_LINE.test(line) ? line.trim().split(/ +/) : [];
  return word === undefined ? null : [{ word, rest, operator: "" }];
}

type ShellRequest = Pick<OpenRequest, "command" | "env">;

/** Removes the relative entries from PATH, using only builtins. It never leaves PATH empty, as that means `.`. */
const PRELUDE = [
  "set -f; IFS=:; set -- $PATH; unset IFS; set +f; PATH=",
  `for pstdio_dir do case $pstdio_dir in /*) PATH=\${PATH:+$PATH:}$pstdio_dir;; esac; done`,
  `PATH=\${PATH:-/dev/null}`,
  "unset -f cd",
].join("; ");

/** Runs a line as written. Here and in `coveredRequest`, the last argument is the line. */
export function writtenRequest(line: string, dialect: Dialect): ShellRequest {
  return { command: dialect === "posix" ? ["/bin/sh", "-c", line] : ["cmd.exe", "/d", "/s", "/c", line] };
}

/** Runs a covered line so that each word is the program of that name on the device's PATH, and nothing else. */
export function coveredRequest(line: string, dialect: Dialect): ShellRequest {
  const commands = coverableCommands(line, dialect);
  if (!commands) throw new RpcError("denied", "This command line needs the user's approval");
  if (dialect === "cmd") return { ...writtenRequest(line, dialect), env: { NoDefaultCurrentDirectoryInExePath: "1" } };

  // The script is rebuilt from the checked pieces, so that the shell never reads text that the parser skipped.
  const script = commands.map(({ word, rest, operator }) => {
    const command = [word, ...rest].join(" ");
    if (word === "cd") return `${command} ${operator}`;
    // `exec` runs only external programs, and never a function or a builtin.
    return commands.length === 1 ? `exec ${command}` : `(exec ${command} ) ${operator}`;
  });
  return { command: ["/bin/sh", "-c", `${PRELUDE}; ${script.join(" ")}`, "/bin/sh", line] };
}
