import type { OpenRequest } from "@pstdio/contract";
import { quote } from "shlex";
import { planInjection } from "./injection.ts";

/** The result of `markShell`. */
export interface MarkedShell {
  /** The request to start in place of the original. It runs the same shell, with the hooks. */
  request: OpenRequest;
  /** The secret that the shell's marks carry. Put it on the channel as `markSecret`. */
  markSecret: string;
}

/**
 * Adds the hooks to a request for an interactive Bash, Zsh, fish or PowerShell, so that the shell marks its prompts and
 * supports `run`. It gives `undefined` for any other request, which you then start unchanged.
 *
 * Call it in a provider's `open`. The device must have `/bin/sh` and `/tmp`.
 */
export function markShell(request: OpenRequest): MarkedShell | undefined {
  const { command: [program, ...args] = [], env = {}, pty } = request;
  const injection = program !== undefined && pty !== false && planInjection({ program, args, env }, "/tmp");
  if (!injection) return undefined;
  const { folder, file, script, markSecret } = injection;
  const variables = Object.entries(injection.env ?? {}).map(([name, value]) => `export ${name}=${quote(value)}; `);
  // The script is passed as an argument, to avoid quoting it twice. If it cannot be written, the shell starts without
  // hooks.
  const starter = `if mkdir -m 700 ${folder} 2>/dev/null && printf '%s\\n' "$1" >${file}
then ${variables.join("")}exec "$0" ${injection.args.map(quote).join(" ")}
else exec "$0" ${args.map(quote).join(" ")}
fi`;
  return { markSecret, request: { ...request, command: ["/bin/sh", "-c", starter, program, script] } };
}
