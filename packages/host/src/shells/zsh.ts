import { COMMAND_WAIT_S, inHalves, inOctal, PAGER_VARIABLES } from "./protocol.ts";

/**
 * Defines the hooks, and installs them at the first prompt, when the user's files can no longer remove them. Each hook
 * discards its standard error, so that `set -x` does not trace it.
 */
export function zshHooks(secret: string): string {
  const tag = `pstdio=${inOctal(secret)}`;
  const halves = inHalves(secret);
  return `
typeset -gi __pstdio_n=0 __pstdio_cursor=0
typeset -g __pstdio_eol= __pstdio_default= __pstdio_aside=
typeset -ga __pstdio_to_restore=() __pstdio_pagers=()
__pstdio_say() { builtin printf '\\e]133;X;${tag}-%s;%s\\a' $((++__pstdio_n)) "$1" >/dev/tty }
__pstdio_install() { {
  builtin emulate -L zsh
  typeset -ga precmd_functions preexec_functions zshaddhistory_functions
  precmd_functions=(__pstdio_prompt \${precmd_functions:#__pstdio_prompt})
  preexec_functions=(\${preexec_functions:#__pstdio_command} __pstdio_command)
  # This one puts the other two back after a command that has replaced both lists.
  (( \${zshaddhistory_functions[(Ie)__pstdio_install]} )) || zshaddhistory_functions+=(__pstdio_install)
  return 0
} 2>/dev/null }
__pstdio_bind() {
  builtin emulate -L zsh
  local keymap
  builtin zle -N __pstdio_take && builtin zle -N __pstdio_give_back || return 1
  for keymap in emacs viins vicmd main; do
    builtin bindkey -M $keymap '^^^^' __pstdio_take '^^^F' __pstdio_give_back
  done
  # A vi operator would take the widget for its motion, and cut the command. This cancels the operator instead.
  builtin bindkey -M viopp '^^^^' vi-cmd-mode '^^^F' vi-cmd-mode
}
__pstdio_restore() {
  builtin emulate -L zsh
  [[ -n $__pstdio_eol ]] || return 1
  local mark=$__pstdio_eol
  __pstdio_eol=
  [[ $PROMPT_EOL_MARK == *"$mark"* ]] || return 1
  PROMPT_EOL_MARK=\${PROMPT_EOL_MARK/"$mark"}
  [[ -n $__pstdio_default && $PROMPT_EOL_MARK == "$__pstdio_default" ]] && unset PROMPT_EOL_MARK
  return 0
}
__pstdio_prompt() { {
  local code=$? filled=0 editor=none
  [[ -o prompt_sp && -o prompt_cr ]] && filled=1
  [[ -o zle ]] && __pstdio_bind && editor=hooked
  # A command that was handed over and never started did not parse, which leaves $? as it was.
  (( \${#__pstdio_to_restore[@]} )) && code=1
  __pstdio_undo
  __pstdio_page
  __pstdio_mark_prompt $code $filled $editor
} 2>/dev/null }
__pstdio_mark_prompt() {
  builtin emulate -L zsh -o extended_glob -o no_multibyte
  local MATCH MBEGIN MEND
  __pstdio_restore && (( $2 )) || builtin printf '\\e]133;D;%s;${tag}-%s\\a' $1 $((++__pstdio_n)) >/dev/tty
  __pstdio_say "shell;$3,\${jobstates+$#jobstates};\${PWD//(#m)[^ -\\$\\&-~]/%\${(l:2::0:)$(([##16] #MATCH))}}"
  __pstdio_install
}
__pstdio_command() { {
  __pstdio_undo
  __pstdio_mark_command
} 2>/dev/null }
__pstdio_mark_command() {
  builtin emulate -L zsh
  __pstdio_restore
  builtin printf '\\e]133;C;${tag}-%s\\a' $((++__pstdio_n)) >/dev/tty
  # Zsh prints PROMPT_EOL_MARK ahead of every hook. The mark is in pieces, so that printing the variable is no mark.
  __pstdio_eol=$'%{\\e]133;%}%{D;%?;pstdio=${halves.join("%}%{")}-'$((++__pstdio_n))$'\\a%}'
  (( \${+PROMPT_EOL_MARK} )) && __pstdio_default= || __pstdio_default='%B%S%#%s%b'
  typeset -g +x PROMPT_EOL_MARK="$__pstdio_eol\${PROMPT_EOL_MARK-$__pstdio_default}"
}
__pstdio_unpage() {
  local name
  for name in ${PAGER_VARIABLES}; do
    [[ \${(tP)name} != *readonly* ]] || continue
    __pstdio_pagers+=($name "\${(tP)name}" "\${(P)name}")
    typeset -gx $name=cat
  done
}
__pstdio_page() {
  builtin emulate -L zsh
  local name type own
  for name type own in "\${__pstdio_pagers[@]}"; do
    [[ \${(P)name} == cat && \${(tP)name} != *readonly* ]] || continue
    unset $name
    if [[ $type == *export* ]]; then typeset -gx $name=$own; elif [[ -n $type ]]; then typeset -g $name=$own; fi
  done
  __pstdio_pagers=()
}
__pstdio_load() {
  builtin emulate -L zsh
  local key flag= text= said=taken pieces=()
  [[ $CONTEXT == start ]] || { __pstdio_say continuation; return 1 }
  __pstdio_say ready
  while builtin read -t ${COMMAND_WAIT_S} -k key || return 1; [[ $key != '<' ]]; do flag=$key; done
  # Adding to a string copies all of it, so a long command is gathered in pieces.
  while builtin read -k key || return 1; [[ $key != '>' ]]; do
    text+=$key
    (( $#text < 512 )) || { pieces+=($text); text= }
  done
  text=\${(j::)pieces}$text
  [[ $text != '!' ]] || return 1
  [[ $flag != + ]] || __pstdio_unpage
  __pstdio_cursor=$(($#__pstdio_aside + CURSOR)) __pstdio_aside+=$BUFFER
  builtin printf -v text %b "$text"
  BUFFER=$text CURSOR=$#text POSTDISPLAY=
  [[ -z $__pstdio_aside ]] || said=put-aside
  __pstdio_say $said
  # Until the command is parsed, no character starts a history expansion, and a continuation prompt says that it is one.
  __pstdio_to_restore=("$histchars" "$PS2" $1 $2)
  histchars=$'\\x1e\\x1e#'
  PS2=$'%{\\e]133;%}%{X;pstdio=${halves.join("%}%{")}-'$((++__pstdio_n))$';continuation\\a%}'$PS2
}
# These two change options, so they cannot use emulate -L, which would change them back.
__pstdio_take() { {
  __pstdio_load "\${options[interactivecomments]}" "\${options[correct]}" || return 0
  builtin setopt interactive_comments no_correct
  builtin zle .accept-line
} 2>/dev/null }
__pstdio_undo() {
  builtin set -- "\${__pstdio_to_restore[@]}"
  (( $# == 4 )) || return 0
  histchars=$1 PS2=$2 __pstdio_to_restore=()
  [[ $3 == on ]] || builtin unsetopt interactive_comments
  [[ $4 == off ]] || builtin setopt correct
}
__pstdio_give_back() { {
  builtin emulate -L zsh
  [[ -z $BUFFER ]] || __pstdio_cursor=$(($#__pstdio_aside + CURSOR))
  BUFFER=$__pstdio_aside$BUFFER CURSOR=$__pstdio_cursor __pstdio_aside=
} 2>/dev/null }
zmodload zsh/sched && sched +0 __pstdio_prompt
`;
}
