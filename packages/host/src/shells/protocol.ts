import { inputBytes } from "@pstdio/terminal-rules/session";

// How the host hands a command to a shell, past whatever state its line editor is in.
//
// 1. The host types TAKE_KEYS, which the hooks have bound in every keymap. The hook says `ready`.
// 2. The host sends the command, encoded so that it would do no harm if the editor got it instead.
// 3. The hook puts the person's line aside, says `taken` or `put-aside`, and has the editor accept the command. If it
//    can see that the command is not whole, it says `incomplete` instead.
// 4. At the next prompt the host types GIVE_BACK_KEYS, which bring the person's line back.
//
// `session/shell-marks.ts` reads what the hooks say.

/**
 * Ctrl-^ twice. No editor needs this key, and it inserts no text even if an editor takes it for the end of a sequence.
 */
export const TAKE_KEYS = "\x1e\x1e";
export const GIVE_BACK_KEYS = "\x1e\x06";
/** Sent in place of a command, when the host has changed its mind. */
export const NO_COMMAND = "<!>";
/** How long a hook that has said `ready` waits for the command, in seconds. */
export const COMMAND_WAIT_S = 10;

const PLAIN_BYTE = /[\w ./=,:-]/;

/** The variables that are `cat` while a command has no pager. A tool's own one outranks `PAGER` and its settings. */
export const PAGER_VARIABLES = "PAGER GIT_PAGER MANPAGER SYSTEMD_PAGER GH_PAGER AWS_PAGER BAT_PAGER PSQL_PAGER";

/**
 * The command between `<` and `>`, with most bytes as the `\xHH` that `printf %b` reads. A `+` in front tells the hook
 * to turn pagers off until the next prompt.
 */
export function encodeCommand(command: string, hasNoPager = false): string {
  const spell = (byte: number): string => {
    const character = String.fromCharCode(byte);
    return PLAIN_BYTE.test(character) ? character : `\\x${byte.toString(16).padStart(2, "0")}`;
  };
  return `${hasNoPager ? "+" : ""}<${Array.from(inputBytes(command), spell).join("")}>`;
}

/** The secret as the octal escapes of `printf`, so that listing a shell's variables or functions does not print it. */
export function inOctal(secret: string): string {
  return secret.replace(/./g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}

/** The secret in two pieces, which hides it from such a listing where the shell reads no octal escapes. */
export function inHalves(secret: string): string[] {
  return [secret.slice(0, secret.length / 2), secret.slice(secret.length / 2)];
}
