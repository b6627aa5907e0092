import { MAX_COVERED_LINE_CHARS, type Provider } from "@pstdio/contract";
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

/** No dot in the word, since `cmd.exe` reads `echo.x` as its builtin. */
const CMD_LINE = /^ *\w[\w-]*(?: +[\w./\\:+=@~*?-]+)* *$/;

/** The words that must be allowed for a line to run unasked, in order and once each, or `null` if it always asks. */
export function coverageOf(line: string, dialect: Dialect): { words: string[] } | null {
  const words = coverableCommands(line, dialect)?.map(({ word }) => word);
  return words ? { words: [...new Set(words)].filter((word) => word !== "cd") } : null;
}

export function coverableCommands(line: string, dialect: Dialect): PlainCommand[] | null {
  if (line.length > MAX_COVERED_LINE_CHARS) return null;
  const commands = dialect === "posix" ? plainCommands(line) : cmdCommands(line);
  const needsShell = commands?.some(({ word }) => SHELL_WORDS[dialect].has(word.toLowerCase()));
  return needsShell ? null : commands;
}

function cmdCommands(line: string): PlainCommand[] | null {
  const [word, ...rest] = CMD_LINE.test(line) ? line.trim().split(/ +/) : [];
  return word === undefined ? null : [{ word, rest, operator: "" }];
}
