// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { inputBytes, printfLines } from "@pstdio/terminal-rules/session";
import { inOctal, PAGER_VARIABLES } from "./protocol.ts";

// A plain POSIX shell has no hook but its prompt, and no line editor to bind. So the host types a line that reads the
// command from the terminal and evaluates it. The marks come from subshells, which cannot count. Instead each prompt
// moves the count on by ten, and each kind of mark has its own place among those.

/** Ctrl-U drops any keys that the calling code left unread, and the comment swallows anything that stands after the cursor. */
export const PLAIN_TAKE = '\x15 eval "$__pstdio_run" #\r';
export const PLAIN_NO_COMMAND = "#!\n";
/** Even with every byte spelt out, a line of this many fits the smallest line buffer of a terminal. */
const LINE_BYTES = 200;

/** The command as comments, which do no harm if a prompt gets them, with most bytes as `printf %b` reads them. */
export function encodePlainCommand(command: string, hasNoPager = false): string {
  const lines = printfLines(inputBytes(command), /[\w./=,:-]/, LINE_BYTES);
  return `${lines.map((line) => `#+${line}\n`).join("")}#.${hasNoPager ? "+" : ""}\n`;
}

/** Defines the hooks for dash, BusyBox's ash, ksh and an old Bash. `__pstdio_install` then puts them in the prompt. */
export function posixHooks(secret: string): string {
  const tag = `pstdio=${inOctal(secret)}`;
  return `
__pstdio_count=0 __pstdio_one=x __pstdio_kept=
# ksh93 sets its usual prompt only after its start-up files, and not at all once it has ours.
case \${KSH_VERSION:+ksh}:\${PS1+set} in ksh:) case $(command -p id -u) in 0) PS1='# ' ;; *) PS1='$ ' ;; esac ;; esac
# The second half only counts. It expands to nothing, since the brackets always match the x.
__pstdio_hook='$({ __pstdio_prompt; } 2>/dev/null)\${__pstdio_one#[x$((__pstdio_count += 10))]}'
__pstdio_hook2='$({ __pstdio_mark X 8 ";continuation"; } 2>/dev/null)'
__pstdio_run='eval "$({ __pstdio_take; } 2>/dev/null)"; { __pstdio_install; } 2>/dev/null'
__pstdio_mark() { command printf '\\033]133;%s;${tag}-%s%s\\007' "$1" $((__pstdio_count + $2)) "\${3-}" >/dev/tty; }
# Under set -e, an eval that fails ends the shell, even after a command that would not, such as false && true.
# So the eval succeeds, and the status is kept for the next prompt and for a run at that prompt.
__pstdio_keep() {
  set -- $?
  case $- in *e*) __pstdio_kept=$((__pstdio_count + 10)):$1 ;; *) return $1 ;; esac
}
__pstdio_prompt() {
  set -- $?
  case $__pstdio_kept in $((__pstdio_count + 10)):*) set -- "\${__pstdio_kept#*:}" ;; esac
  __pstdio_mark "D;$1" 10
  LC_ALL=C
  unset IFS
  case $PWD in
    *[!A-Za-z0-9/._-]*) __pstdio_mark X 11 ";shell;plain;$(command printf %%%s $(command printf %s "$PWD" | command od -An -v -tx1))" ;;
    *) __pstdio_mark X 11 ";shell;plain;$PWD" ;;
  esac
}
__pstdio_install() {
  set -- $? "\${PS1-}" "\${PS2-}"
  # Unsetting a prompt also keeps it from the shells that this one starts, which lack the functions.
  case $2 in *"$__pstdio_hook"*) ;; *) unset PS1; PS1=$__pstdio_hook$2 ;; esac
  # The Korn shells do not expand the second prompt, and would show the hook as text.
  case \${KSH_VERSION:+ksh}:$3 in ksh:*|*"$__pstdio_hook2"*) ;; *) unset PS2; PS2=$__pstdio_hook2$3 ;; esac
  # In Bash, a theme may set the prompt anew each time.
  case \${BASH_VERSION:+bash}:\${PROMPT_COMMAND-} in *__pstdio_install*) ;; bash:*) PROMPT_COMMAND="\${PROMPT_COMMAND-}\n__pstdio_install" ;; esac
  return $1
}
__pstdio_take() {
  set +eu -- $?
  recall=
  case $__pstdio_kept in $__pstdio_count:*) set -- "\${__pstdio_kept#*:}"; recall="{ (exit $1) && :; } 2>/dev/null; " ;; esac
  LC_ALL=C modes=$(command stty -g) text=
  trap 'command stty "$modes"' EXIT
  trap 'exit 130' INT
  command stty -echo
  __pstdio_mark X 2 ';ready'
  while IFS= read -r line || return $1; do
    case $line in '#+'*) text=$text\${line#??} ;; '#.'*) break ;; *) return $1 ;; esac
  done
  command stty "$modes"
  trap - EXIT
  spelt=$text text=$(command printf %b "$text")
  # The shell would run the first lines before it had read the last. As a function's body, all are parsed and none run.
  # The spare braces keep a stray one in the command from ending that body, which would run the lines after it.
  problem=$( (eval "__pstdio_check() { { { { { :
$text
}; }; }; }; }") 2>&1 </dev/null)
  # The command is incomplete if the shell stumbles only at the closing brace, or after it.
  problem=\${problem%%"
"*}
  case \${problem%%expecting*} in *'}'*|*end?of?file*|*EOF*|*nterminated*|*unmatched*|*unclosed*|*no\\ closing*|*issing*)
    __pstdio_mark X 3 ';incomplete'
    return $1
  esac
  command printf '%s\\n' "$text" >/dev/tty
  __pstdio_mark C 3
  keep='{ __pstdio_keep; } 2>/dev/null'
  text="$text
$keep"
  # Behind \`command\`, these assignments last only for the eval, even if that is interrupted.
  case $line in *+) text="${PAGER_VARIABLES.replace(/\w+/g, "$&=cat")} command eval \\"\\$(command printf %b '$spelt\\n$keep'; exit $1)\\"" ;; esac
  command printf %s "$recall$text"
  return $1
}
`;
}
