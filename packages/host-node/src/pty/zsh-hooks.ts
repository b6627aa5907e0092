/** Defines the hooks and has them installed at the first prompt, when the user's files can no longer drop them. */
export function zshHooks(secret: string): string {
  return `
typeset -gi __pstdio_n=0
typeset -g __pstdio_eol= __pstdio_default=
__pstdio_install() {
  builtin emulate -L zsh
  typeset -ga precmd_functions preexec_functions zshaddhistory_functions
  precmd_functions=(__pstdio_prompt \${precmd_functions:#__pstdio_prompt})
  preexec_functions=(\${preexec_functions:#__pstdio_command} __pstdio_command)
  # This one puts the other two back after a command that has replaced both lists.
  (( \${zshaddhistory_functions[(Ie)__pstdio_install]} )) || zshaddhistory_functions+=(__pstdio_install)
  return 0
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
__pstdio_prompt() {
  local code=$? filled=0
  [[ -o prompt_sp && -o prompt_cr ]] && filled=1
  builtin emulate -L zsh
  __pstdio_restore && (( filled )) || builtin printf '\\e]133;D;%s;pstdio=${secret}-%s\\a' $code $((++__pstdio_n)) >/dev/tty
  __pstdio_install
}
__pstdio_command() {
  builtin emulate -L zsh
  __pstdio_restore
  builtin printf '\\e]133;C;pstdio=${secret}-%s\\a' $((++__pstdio_n)) >/dev/tty
  # Zsh prints PROMPT_EOL_MARK ahead of every hook. The mark is in two halves, so that printing the variable is no mark.
  __pstdio_eol=$'%{\\e]133;%}%{D;%?;pstdio=${secret}-'$((++__pstdio_n))$'\\a%}'
  (( \${+PROMPT_EOL_MARK} )) && __pstdio_default= || __pstdio_default='%B%S%#%s%b'
  typeset -g +x PROMPT_EOL_MARK="$__pstdio_eol\${PROMPT_EOL_MARK-$__pstdio_default}"
}
zmodload zsh/sched && sched +0 __pstdio_prompt
`;
}
