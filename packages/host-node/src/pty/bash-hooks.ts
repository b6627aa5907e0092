// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions

/** A command for which no DEBUG trap fires, since the loop has no turns. */
const NOTHING = "for __pstdio_none in; do :; done";

/**
 * Both prompt hooks do their work in redirections. An ordinary command would fire the user's DEBUG trap, which
 * timers and `preexec` libraries take for the start of the next command.
 */
const FIRST = `${NOTHING} <<<"$((__pstdio_status = $?, __pstdio_ran = 1, ++__pstdio_n))$({ __pstdio_mark; } 9>&2 2>/dev/null)"`;

/** The path is /dev/null only while FIRST has run, is still first, and PS0 still ends with the command mark. */
const LAST = [
  NOTHING,
  '<<<"$((__pstdio_status = $?))${PS0:=$__pstdio_ps0}" 2>/dev/null',
  '<"/dev/null${__pstdio_first:0:!__pstdio_ran}${PROMPT_COMMAND#"$__pstdio_first"}${PS0##*"$__pstdio_ps0"}"',
  '<<<"$((__pstdio_ran = 0))" || __pstdio_repair',
].join(" ");

/** Defines the hooks. It comes before the user's files, so that their aliases and `set -a` do not reach it. */
export function bashHooks(secret: string): string {
  return `
# Arrays, which not even set -a exports.
__pstdio_n=(0) __pstdio_ran=(0) __pstdio_status=(0)
__pstdio_first='${FIRST}'
__pstdio_last='${LAST}'
__pstdio_ps0='\\e]133;C;pstdio=${secret}-$((++__pstdio_n))\\a'
__pstdio_mark() {
  # Without promptvars there are no command marks, and a prompt mark would stand for ever.
  if builtin shopt -q promptvars; then
    builtin printf '\\e]133;D;%s;pstdio=${secret}-%s\\a' "$__pstdio_status" "$__pstdio_n" >&9
  fi
}
__pstdio_pass() { return; }
__pstdio_install() {
  local -
  set +a
  # PROMPT_COMMAND can be an array since 5.1.
  (( BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501 )) || return 0
  [[ $(builtin declare -p PS0 PROMPT_COMMAND 2>/dev/null || :) =~ declare\\ -[a-z]*r ]] && return 0
  local each own=\${PROMPT_COMMAND-} rest=() from=1
  if [[ -n \${__pstdio_own+set} && \${PROMPT_COMMAND[1]-} == "$__pstdio_own" ]]; then
    # A later PROMPT_COMMAND=... lands on the first hook, but means the user's own, which has moved along by one.
    own=\${own//"$__pstdio_first"/"\${__pstdio_own:-__pstdio_pass}"} from=2
  fi
  PROMPT_COMMAND[0]=$own
  for each in "\${PROMPT_COMMAND[@]:from}"; do [[ $each == "$__pstdio_last" ]] || rest+=("$each"); done
  __pstdio_own=$own
  PROMPT_COMMAND=("$__pstdio_first" "$own" "\${rest[@]}" "$__pstdio_last")
  PS0=\${PS0-}
  PS0=\${PS0//"$__pstdio_ps0"}
  if builtin shopt -q promptvars; then PS0+=$__pstdio_ps0; fi
  builtin export -n PS0 PROMPT_COMMAND __pstdio_own
}
__pstdio_repair() {
  __pstdio_install
  (( __pstdio_ran )) || { (( ++__pstdio_n )); __pstdio_mark 9>&2; }
  (( __pstdio_ran = 0, 1 ))
}
`;
}
