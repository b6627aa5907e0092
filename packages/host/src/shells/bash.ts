// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { COMMAND_WAIT_S, inOctal, PAGER_VARIABLES } from "./protocol.ts";

/** A loop that never runs its body. It can carry redirections, and fires no DEBUG trap. */
const NOTHING = "for __pstdio_none in; do :; done";

/**
 * The first entry of PROMPT_COMMAND, which saves `$?` and marks the prompt. This and LAST do their work in
 * redirections, because an ordinary command would fire the user's DEBUG trap. Timers and `preexec` libraries take that
 * trap for the start of the next command. Only after a `run` does it run one, since the pagers have to come back, and
 * that saves the subshell. It comes ahead of the user's own entries, when those libraries are not yet watching. What
 * the trap prints is discarded, as it would count as the command's output.
 */
const FIRST = `${NOTHING} <<<"$((__pstdio_status = $?, __pstdio_ran = 1, __pstdio_n += 2))\${__pstdio_pagers:-$({ __pstdio_begin_prompt; } 9>&2 2>/dev/null)}" 2>/dev/null <"/dev/null\${__pstdio_pagers:+/}" || { __pstdio_begin_prompt; } 9>&2 &>/dev/null`;

/**
 * The last entry of PROMPT_COMMAND, which repairs the hooks when needed. It opens a path that is exactly /dev/null
 * while all is well. The path gains a suffix, and the open fails, if FIRST has not run or is no longer first, if PS0 or
 * PS2 has lost its mark, or if an option that `run` changed has to be put back.
 */
const LAST = [
  NOTHING,
  '<<<"$((__pstdio_status = $?))${PS0:=$__pstdio_ps0}${PS2:=$__pstdio_ps2}" 2>/dev/null',
  '<"/dev/null${__pstdio_first:0:!__pstdio_ran}${PROMPT_COMMAND/#"$__pstdio_first"}${PS0/#*"$__pstdio_ps0"}${PS2/#*"$__pstdio_ps2"}$__pstdio_undo"',
  '<<<"$((__pstdio_ran = 0))" || { __pstdio_repair; } 9>&2 2>/dev/null',
].join(" ");

/** 5.1, as 100 times the major version plus the minor. An older Bash has no array for PROMPT_COMMAND. */
export const OLDEST_HOOKED_BASH = 501;

/** Defines the hooks. It comes before the user's files, so that their aliases and `set -a` do not reach it. */
export function bashHooks(secret: string): string {
  const tag = `pstdio=${inOctal(secret)}`;
  return `
# Arrays, which not even set -a exports.
__pstdio_n=(0) __pstdio_ran=(0) __pstdio_status=(0) __pstdio_undo=('') __pstdio_pagers=('') __pstdio_aside=('' 0)
__pstdio_first='${FIRST}'
__pstdio_last='${LAST}'
__pstdio_ps0='\\e]133;C;${tag}-$((++__pstdio_n))\\a'
__pstdio_ps2='\\[\\e]133;X;${tag}-$((++__pstdio_n));continuation\\a\\]'
__pstdio_print() {
  # Through a pipe such as tee's, marks keep their place among the output. In a file they would be lost.
  if [[ -t 9 || -p /dev/fd/9 ]]; then builtin printf "$@" >&9; else builtin printf "$@" >/dev/tty; fi
}
__pstdio_say() { __pstdio_print '\\e]133;X;${tag}-%s;%s\\a' $((++__pstdio_n)) "$1"; }
__pstdio_spell_folder() {
  local LC_ALL=C rest=$PWD folder= byte
  while [[ $rest == *[!\\ -$\\&-~]* ]]; do
    byte=\${rest%%[!\\ -$\\&-~]*}
    folder+=$byte rest=\${rest:\${#byte}}
    builtin printf -v byte %d "'$rest"
    builtin printf -v byte %%%02x $((byte & 255))
    folder+=$byte rest=\${rest:1}
  done
  builtin printf %s "$folder$rest" >&8
}
__pstdio_mark() {
  # Without promptvars there are no command marks, and a prompt mark would stand for ever.
  builtin shopt -q promptvars || return 0
  local folder=\${PWD-} editor=none jobs='\\j'
  if [[ $folder == *[%[:cntrl:]]* || $folder == *[![:ascii:]]* ]]; then
    # The subshell keeps the change of locale to itself. What a DEBUG trap prints there is no part of the folder.
    folder=$({ __pstdio_spell_folder; } 8>&1 >/dev/null)
  fi
  if [[ -o emacs || -o vi ]]; then editor=hooked; fi
  __pstdio_print '\\e]133;D;%s;${tag}-%s\\a\\e]133;X;${tag}-%s;%s\\a' \\
    "$__pstdio_status" $((__pstdio_n - 1)) "$__pstdio_n" "shell;$editor,\${jobs@P};$folder"
}
__pstdio_is_first() { [[ \${PROMPT_COMMAND-} == "$__pstdio_first"* ]]; }
__pstdio_begin_prompt() {
  # Behind other commands, or inside a prompt's function as starship runs it, $? is no longer the user's.
  if __pstdio_is_first && [[ \${FUNCNAME[1]-source} == source ]]; then __pstdio_mark; fi
  __pstdio_page
}
__pstdio_pass() { return; }
__pstdio_install() {
  local -
  set +a
  [[ $(builtin declare -p PS0 PS2 PROMPT_COMMAND 2>/dev/null || :) =~ declare\\ -[a-z]*r ]] && return 0
  local each own=\${PROMPT_COMMAND-} rest=() from=1
  if [[ -n \${__pstdio_own+set} && \${PROMPT_COMMAND[1]-} == "$__pstdio_own" ]]; then
    # A later PROMPT_COMMAND=... lands on the first hook, but means the user's own, which has moved along by one.
    own=\${own//"$__pstdio_first"/"\${__pstdio_own:-__pstdio_pass}"} from=2
  fi
  PROMPT_COMMAND[0]=$own
  for each in "\${PROMPT_COMMAND[@]:from}"; do [[ $each == "$__pstdio_last" ]] || rest+=("$each"); done
  __pstdio_own=$own
  PROMPT_COMMAND=("$__pstdio_first" "$own" "\${rest[@]}" "$__pstdio_last")
  PS0=\${PS0-} PS2=\${PS2-}
  PS0=\${PS0//"$__pstdio_ps0"} PS2=\${PS2//"$__pstdio_ps2"}
  if builtin shopt -q promptvars; then PS0+=$__pstdio_ps0 PS2+=$__pstdio_ps2; fi
  builtin export -n PS0 PS2 PROMPT_COMMAND __pstdio_own
  # A function cannot accept the line, so the keys run a macro, whose last key the function binds. "$_" keeps its value.
  for each in emacs vi-insert vi-command; do
    builtin bind -m $each '"\\C-^\\C-^": "\\C-^\\C-a\\C-^\\C-b"'
    builtin bind -m $each -x '"\\C-^\\C-a": { __pstdio_take "$_"; } 9>&2 2>/dev/null'
    builtin bind -m $each -x '"\\C-^\\C-f": { __pstdio_give_back "$_"; } 2>/dev/null'
  done 2>/dev/null
}
__pstdio_repair() {
  local is_marked=$__pstdio_ran
  __pstdio_is_first || is_marked=0
  builtin eval "$__pstdio_undo"
  __pstdio_undo=('')
  __pstdio_page
  __pstdio_install
  (( is_marked )) || { (( __pstdio_n += 2 )); __pstdio_mark; }
  (( __pstdio_ran = 0, 1 ))
}
__pstdio_unpage() {
  local name own
  for name in ${PAGER_VARIABLES}; do
    own="builtin unset $name"
    if [[ -v $name ]]; then own="$name=\${!name@Q}"; [[ \${!name@a} == *x* ]] || own+=";builtin export -n $name"; fi
    if builtin export $name=cat; then __pstdio_pagers+="if [[ \\\${$name-} == cat ]]; then $own; fi;"; fi
  done
}
__pstdio_page() { builtin eval "$__pstdio_pagers"; __pstdio_pagers=(''); }
__pstdio_take() {
  local flags= text= problem= said=taken
  builtin bind '"\\C-^\\C-b": redraw-current-line'
  __pstdio_say ready
  IFS= builtin read -rs -t ${COMMAND_WAIT_S} -d '<' flags && IFS= builtin read -rs -d '>' text && [[ $text != '!' ]] || return 0
  builtin printf -v text %b "$text"
  # Bash would run the first of several lines before it had read the last, and carry on after one that does not parse.
  if [[ $text == *$'\\n'* ]]; then
    problem=$(LC_ALL=C "$BASH" --norc -n -O extglob 2>&1 <<<"$text") || :
    if [[ $text == *\\\\ && $text =~ $'\\n'([^#\\\\$'\\n']|\\\\[^$'\\n'])*\\\\$ ]]; then __pstdio_say incomplete; return 0; fi
    if [[ \${problem%%$'\\n'*} =~ unexpected\\ (EOF|end\\ of\\ file)|by\\ end-of-file ]]; then __pstdio_say incomplete; return 0; fi
    if [[ -n $problem || $text == *\\\\ ]]; then text="eval \${text@Q}"; fi
  fi
  if [[ -o histexpand && $text =~ !|(^|$'\\n')\\^ ]]; then set +H; __pstdio_undo+='set -H;'; fi
  if ! builtin shopt -q interactive_comments; then
    builtin shopt -s interactive_comments
    __pstdio_undo+='builtin shopt -u interactive_comments;'
  fi
  if [[ $flags == *+ ]]; then __pstdio_unpage; fi
  __pstdio_aside=("$__pstdio_aside$READLINE_LINE" $((\${#__pstdio_aside} + READLINE_POINT)))
  READLINE_LINE=$text READLINE_POINT=\${#text}
  if [[ -n $__pstdio_aside ]]; then said=put-aside; fi
  builtin bind '"\\C-^\\C-b": accept-line'
  __pstdio_say $said
}
__pstdio_give_back() {
  if [[ -n $READLINE_LINE ]]; then __pstdio_aside[1]=$((\${#__pstdio_aside} + READLINE_POINT)); fi
  READLINE_LINE=$__pstdio_aside$READLINE_LINE READLINE_POINT=\${__pstdio_aside[1]}
  __pstdio_aside=('' 0)
}
`;
}
