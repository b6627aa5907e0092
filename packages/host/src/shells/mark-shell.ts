import type { OpenRequest } from "@pstdio/contract";
import { quote } from "shlex";
import { planInjection } from "./injection.ts";

/** A request that starts a shell with the hooks, and the secret to give as the channel's `markSecret`. */
export interface MarkedShell {
  request: OpenRequest;
  markSecret: string;
}

/**
 * For a provider whose device has `/bin/sh` and `/tmp`: turns a request for an interactive Bash, Zsh, fish or
 * PowerShell into one whose shell marks its prompts and takes `run`. It is `undefined` for any other request.
 */
export function markShell(request: OpenRequest): MarkedShell | undefined {
  const { command: [program, ...args] = [], env = {}, pty } = request;
  const injection = program !== undefined && pty !== false && planInjection({ program, args, env }, "/tmp");
  if (!injection) return undefined;
  const { folder, file, script, markSecret } = injection;
  const variables = Object.entries(injection.env ?? {}).map(([name, value]) => `export ${name}=${quote(value)}; `);
  // The script is an argument, which spares it a second round of quoting. Without room for it the shell starts plain.
  const starter = `if mkdir -m 700 ${folder} 2>/dev/null && printf '%s\\n' "$1" >${file}
then ${variables.join("")}exec "$0" ${injection.args.map(quote).join(" ")}
else exec "$0" ${args.map(quote).join(" ")}
fi`;
  return { markSecret, request: { ...request, command: ["/bin/sh", "-c", starter, program, script] } };
}
