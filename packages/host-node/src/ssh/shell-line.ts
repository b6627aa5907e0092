/**
 * A script as the user's login shell gets it: one quoted word. Between single quotes fish reads a backslash as an escape
 * and the others do not, so backslashes and quotes stand outside them, where all agree.
 */
export function shellLine(script: string): string {
  return `exec /bin/sh -c '${script.replace(/['\\]/g, "'\\$&'")}'`;
}
