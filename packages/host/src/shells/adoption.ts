// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { bashHooks, OLDEST_HOOKED_BASH } from "./bash.ts";
import { fishHooks } from "./fish.ts";
import { posixHooks } from "./posix.ts";
import { zshHooks } from "./zsh.ts";

/** Ends the hooks. Alone, it tells a shell that is waiting for them to carry on without. */
export const END_OF_HOOKS = "#\n";

/**
 * The one line that is typed to adopt a shell. It means the same in POSIX shells and in fish, and anywhere else it is a
 * syntax error. It turns the echo off, says `found` with the shell's version, and evaluates the lines that follow.
 */
export function adoptingLine(nonce: string): string {
  // Not sed, since BusyBox's waits for the line after the last. The trap lets the echo come back after a Ctrl-C.
  const copy = String.raw`while IFS= read -r l;do [ "$l" = \# ]&&break;printf "%s\n" "$l";done`;
  const reader = `trap : 2;stty -echo&&printf "\\33]133;X;pstdio=${nonce}-0;found;$0\\7">/dev/tty&&${copy};stty echo`;
  // The colon takes the hooks' text out of `$_`, which is often exported.
  // Without the last semicolon, a database client would keep the line, and put it in front of the next statement.
  return ` eval "$(set +u 2>&-;sh -c '${reader}' "$BASH_VERSION;$ZSH_VERSION;$FISH_VERSION")";:;`;
}

export const isAdoptingLine = (text: string): boolean => text === adoptingLine(/pstdio=(\w+)/.exec(text)?.[1] ?? "");

/** Under `set -a`, the hooks and their secret would go into the environment of every command. */
const unexported = (hooks: string): string =>
  `case $- in *a*) set +a; __pstdio_export=-a ;; *) __pstdio_export=+a ;; esac\n${hooks}\nset $__pstdio_export\n`;

/** What is sent once a shell has answered that line with `versions`. */
export function adoptingHooks(versions: string[], secret: string): string {
  const [bash = "", zsh, fish] = versions;
  const [major = 0, minor = 0] = bash.split(".").map(Number);
  const forSh = major * 100 + minor >= OLDEST_HOOKED_BASH ? bashHooks : posixHooks;
  const hooks = zsh
    ? unexported(zshHooks(secret))
    : fish
      ? fishHooks(secret)
      : `${unexported(forSh(secret))}__pstdio_install\n`;
  return hooks.replace(/^ *# .*\n/gm, "") + END_OF_HOOKS;
}
