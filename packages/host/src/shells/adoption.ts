// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { bashHooks } from "./bash.ts";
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
  const reader = `stty -echo&&printf "\\33]133;X;pstdio=${nonce}-0;found;$0\\7">/dev/tty&&sed /^#$/q;stty echo`;
  return ` eval "$(set +u 2>&-;sh -c '${reader}' "$BASH_VERSION;$ZSH_VERSION;$FISH_VERSION")"`;
}

/** What is sent once a shell has answered that line with `versions`. */
export function adoptingHooks(versions: string[], secret: string): string {
  const [bash = "", zsh, fish] = versions;
  const [major = 0, minor = 0] = bash.split(".").map(Number);
  const forSh = major * 100 + minor >= 501 ? bashHooks : posixHooks;
  const hooks = zsh ? zshHooks(secret) : fish ? fishHooks(secret) : `${forSh(secret)}__pstdio_install\n`;
  return hooks.replace(/^ *# .*\n/gm, "") + END_OF_HOOKS;
}
