import { inOctal, PAGER_VARIABLES } from "./protocol.ts";

/**
 * Defines the hooks, after the user's files. A binding in fish cannot read the terminal, so the command is typed into
 * the emptied line, in a mode of our own where no key does anything else.
 */
export function fishHooks(secret: string): string {
  const tag = `pstdio=${inOctal(secret)}`;
  return `
set -g __pstdio_n 0
set -g __pstdio_aside ''
function __pstdio_mark --argument-names before after
  set -g __pstdio_n (math $__pstdio_n + 1)
  printf '\\e]133;%s;${tag}-%s%s\\a' $before $__pstdio_n "$after" >/dev/tty
end
function __pstdio_command --on-event fish_preexec
  __pstdio_mark C
end
function __pstdio_end --argument-names code
  __pstdio_page
  __pstdio_mark "D;$code"
  __pstdio_mark X ";shell;hooked,"(count (builtin jobs --group 2>/dev/null))";"(string escape --style=url -- $PWD)
end
function __pstdio_finished --on-event fish_postexec
  __pstdio_end $status
  set -g __pstdio_is_marked
end
function __pstdio_prompt --on-event fish_prompt
  set -l code $status
  set -q __pstdio_is_marked; or __pstdio_end $code
  set -e __pstdio_is_marked
end
function __pstdio_exiting --on-event fish_exit
  __pstdio_mark X ";exiting"
end
function __pstdio_unpage
  for name in ${PAGER_VARIABLES}
    # Erasing our global uncovers a universal variable of the same name.
    set -l own "set -eg $name"
    if set -qg $name
      set -l flags -gu
      set -qgx $name; and set flags -gx
      set own (string join ' ' -- set $flags $name (string escape -- $$name))
    end
    set -ga __pstdio_pagers "test \\"\\$$name\\" != cat; or $own"
    set -gx $name cat
  end
end
function __pstdio_page
  for each in $__pstdio_pagers
    eval $each
  end
  set -g __pstdio_pagers
end
function __pstdio_check --argument-names text
  if not string match --quiet --regex '^3\\.[0-3]\\.' $version
    commandline --is-valid
    return
  end
  # An older fish can tell only by the words of its parser, which differ for a command that is not whole.
  set -l fish (status fish-path)
  set -l problem (printf %s "$text" | LC_ALL=C $fish --no-execute 2>&1); and return 0
  string match --quiet --regex 'Unexpected end of string|Missing end|end of the input|Incomplete escape' -- $problem[1]; and return 2
  return 1
end
function __pstdio_take
  set -g __pstdio_mode $fish_bind_mode
  set -g __pstdio_line (commandline | string collect)
  set -g __pstdio_cursor (math (string length -- "$__pstdio_aside") + (commandline --cursor))
  commandline --replace ''
  commandline --function cancel
  set -g fish_bind_mode pstdio
  __pstdio_mark X ';ready'
end
function __pstdio_leave
  set -g fish_bind_mode $__pstdio_mode
  commandline --replace -- "$__pstdio_line"
end
function __pstdio_load
  set -l flag (commandline | string match --regex '\\+(?=<[^<]*$)')
  set -l encoded (commandline | string replace --regex --filter '^.*<' '')
  if test "$encoded" = '!'
    __pstdio_leave
    return
  end
  set -l text (printf %b "$encoded" | string collect)
  commandline --replace -- "$text"
  __pstdio_check "$text"
  switch $status
    case 2
      __pstdio_leave
      __pstdio_mark X ';incomplete'
      return
    case 1
      # The editor would keep a line that does not parse, and give no exit code.
      test -z "$text"; or commandline --replace -- "eval "(string escape -- "$text")
  end
  test -z "$flag"; or __pstdio_unpage
  set -g __pstdio_aside "$__pstdio_aside$__pstdio_line"
  set -g fish_bind_mode $__pstdio_mode
  test -n "$__pstdio_aside"; and __pstdio_mark X ';put-aside'; or __pstdio_mark X ';taken'
  commandline --function execute
end
function __pstdio_give_back
  set -l typed (commandline | string collect)
  commandline --replace -- "$__pstdio_aside$typed"
  test -n "$typed"; or commandline --cursor $__pstdio_cursor
  set -g __pstdio_aside ''
end
for mode in default insert visual replace replace_one
  bind --mode $mode \\x1e\\x1e __pstdio_take
  bind --mode $mode \\x1e\\x06 __pstdio_give_back
end
bind --mode pstdio '' self-insert
bind --mode pstdio '>' __pstdio_load
bind --mode pstdio \\r __pstdio_leave
bind --mode pstdio \\cc __pstdio_leave
`;
}
