// What the host can tell from the text of a command, without the shell's parser.
import { RpcError } from "@pstdio/rpc";

/** An escaped character, a comment or a quotation, which may be left open. */
const QUOTING = /\\[^\r]|(?<!\S)#[^\r\n]*|'[^']*'?|"(?:\\.|\$\([^)]*\)?|[^"\\])*"?/gs;
/** The start of a simple command, in a POSIX shell or in fish. */
const COMMAND_START = String.raw`(?:^|[;&|{\n]|\b(?:then|else|do|and|or))[ \t]*`;
/** An `exec` that names a program, and not one that only redirects. */
const EXEC_OF_PROGRAM = String.raw`exec\s+[^\d<>{&\s]`;
const EXEC = new RegExp(COMMAND_START + EXEC_OF_PROGRAM);
const FIRST_EXEC = new RegExp(String.raw`^\s*${EXEC_OF_PROGRAM}`);
const EXIT = new RegExp(String.raw`${COMMAND_START}(?:exit|logout)\b`);
/** The builtins that borrow the shell's line editor. */
const EDITOR_BUILTIN = /\b(?:read|vared)\b/;
/** A pager's variable that is set, unset or used, or one of git's settings for a pager. */
const PAGER =
  /PAGER ?=|(?:\$\{?|\$env:|\b(?:set|unset|export) +(?:-[\w-]+ +)*)\w*PAGER\b|\b(?:core\.pager|pager\.\w+)=/;
/** What may stand in front of a program's name: variables for it, `env` or `exec`. */
const LEAD = /^(?:(?:exec|env|\w+=\S*) +)*(?:\S*\/)?/;
const SHELL =
  /^(?:bash|zsh|fish|pwsh|dash|ash|ksh|sh|\$SHELL|su(?: -)?(?: \w+)?|nix-shell|nix develop|(?:poetry|pipenv|hatch|pixi|devbox) shell)(?: +(?:-[il]+|--login|--norc|--noprofile))*$/;
/** Multiplexers and editors, in which a person can open shells. */
const HOLDS_SHELLS = /^(?:tmux|screen|zellij|n?vim|emacs|code)(?: |$)/;
/** A statement that only prepares for the next, and so has nothing to page. */
const PREPARES = /^(?:(?:cd|pushd|export|unset|source|\.|clear|mkdir)(?: |$)|\w+=\S*$)/;

const unquoted = (command: string): string => command.replace(QUOTING, "x");

export const callsExec = (command: string): boolean => EXEC.test(unquoted(command));
export const beginsWithExec = (command: string): boolean => FIRST_EXEC.test(command);
export const callsExit = (command: string): boolean => EXIT.test(unquoted(command));
export const borrowsEditor = (command: string): boolean => EDITOR_BUILTIN.test(unquoted(command));
export const keepsPager = (command: string): boolean => PAGER.test(command) || opensShell(command);

/** Whether a command only opens a shell, which would inherit the variables and pass them to a person's commands. */
function opensShell(command: string): boolean {
  const statements = unquoted(command.replaceAll('"$SHELL"', "$SHELL"))
    .split(/;|&&|\n/)
    .map((each) => each.trim())
    .filter((each) => each !== "" && !PREPARES.test(each))
    .map((each) => each.replace(LEAD, ""));
  return statements.length > 0 && statements.every((each) => SHELL.test(each) || HOLDS_SHELLS.test(each));
}

/** The command with a line feed at the end of each line. It throws if a carriage return may be meant as data. */
export function withLineFeeds(command: string): string {
  if (command.includes("\r") && command.match(QUOTING)?.some((quotation) => quotation.includes("\r"))) {
    const advice = String.raw`End its lines with line feeds, or have the shell make the character, as with printf '\r'`;
    throw new RpcError("invalid", `A command cannot contain a carriage return inside quotes. ${advice}`);
  }
  return command.replace(/\r\n?/g, "\n");
}
