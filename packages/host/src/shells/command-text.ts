// What the host can tell from the text of a command, without the shell's parser.
import { RpcError } from "@pstdio/rpc";

/** An escaped character, a comment or a quotation, which may be left open. */
const QUOTING = /\\[^\r]|(?<!\S)#[^\r\n]*|'[^']*'?|"(?:\\.|\$\([^)]*\)?|[^"\\])*"?/gs;
/** The start of a simple command, in a POSIX shell or in fish. */
const COMMAND_START = String.raw`(?:^|[;&|{\n]|\b(?:then|else|do|and|or))[ \t]*`;
/** An `exec` that names a program, and not one that only redirects. */
const EXEC = new RegExp(String.raw`${COMMAND_START}exec\s+[^\d<>{&\s]`);
const EXIT = new RegExp(String.raw`${COMMAND_START}(?:exit|logout)\b`);
/** The builtins that borrow the shell's line editor. */
const EDITOR_BUILTIN = /\b(?:read|vared)\b/;
/** A pager's variable that is set, unset or used, or one of git's settings for a pager. */
const PAGER =
  /PAGER ?=|(?:\$\{?|\$env:|\b(?:set|unset|export) +(?:-[\w-]+ +)*)\w*PAGER\b|\b(?:core\.pager|pager\.\w+)=/;
/** A command that opens an interactive shell, which would inherit the variables and pass them to a person's commands. */
const OPENS_SHELL =
  /^(?:exec +)?(?:\S*\/)?(?:(?:bash|zsh|fish|pwsh|dash|ash|ksh|sh|\$SHELL|nix-shell|(?:poetry|pipenv) shell)(?: +(?:-[il]+|--login))*$|(?:tmux|screen)(?: |$))/;

const unquoted = (command: string): string => command.replace(QUOTING, "x");

export const callsExec = (command: string): boolean => EXEC.test(unquoted(command));
export const callsExit = (command: string): boolean => EXIT.test(unquoted(command));
export const borrowsEditor = (command: string): boolean => EDITOR_BUILTIN.test(unquoted(command));
export const keepsPager = (command: string): boolean => PAGER.test(command) || OPENS_SHELL.test(command.trim());

/** The command with a line feed at the end of each line. It throws if a carriage return may be meant as data. */
export function withLineFeeds(command: string): string {
  if (command.includes("\r") && command.match(QUOTING)?.some((quotation) => quotation.includes("\r"))) {
    const advice = String.raw`End its lines with line feeds, or have the shell make the character, as with printf '\r'`;
    throw new RpcError("invalid", `A command cannot contain a carriage return inside quotes. ${advice}`);
  }
  return command.replace(/\r\n?/g, "\n");
}
