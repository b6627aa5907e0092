import type { OpenRequest } from "@pstdio/contract";
import { quote } from "shlex";
import { type Injection, planInjection, type ShellLaunch } from "./injection.ts";

/** The result of `markShell`. */
export interface MarkedShell {
  /** The request to start in place of the original. It runs the same shell, with the hooks. */
  request: OpenRequest;
  /** The secret that the shell's marks carry. Put it on the channel as `markSecret`. */
  markSecret: string;
}

/**
 * Adds the hooks to a request for an interactive shell that supports `run`, so that it marks its prompts. It gives
 * `undefined` for any other request, which you then start unchanged.
 *
 * Call it in a provider's `open`. The device must have `/bin/sh` and `/tmp`. The hooks take several kilobytes of the
 * new request's arguments.
 */
export function markShell(request: OpenRequest): MarkedShell | undefined {
  const { command: [program, ...args] = [], env = {}, pty } = request;
  if (program === undefined || pty === false) return undefined;
  const launch = { program, args, env };
  const injection = planInjection(launch, "/tmp");
  if (!injection) return undefined;
  // The hooks are passed as an argument, to avoid quoting them twice.
  const starter = startWithHooks(launch, injection, { program: '"$0"', hooks: '"$1"' });
  const command = ["/bin/sh", "-c", starter, program, injection.script];
  return { markSecret: injection.markSecret, request: { ...request, command } };
}

/**
 * Makes the code with which `/bin/sh` writes the hooks to their file and becomes the shell. If the file cannot be
 * written, the shell starts without hooks. `words` are shell words that expand to the program and to the hooks.
 */
export function startWithHooks(
  launch: ShellLaunch,
  { folder, file, args, env = {} }: Injection,
  words: { program: string; hooks: string },
): string {
  const variables = Object.entries(env).map(([name, value]) => `export ${name}=${quote(value)}; `);
  // As a login shell, Apple's Bash would read neither the hooks nor the user's profile.
  const unlessApples = launch.program === "/bin/bash" && env.ENV ? '[ "$(uname 2>/dev/null)" != Darwin ] && ' : "";
  return `if ${unlessApples}mkdir -m 700 ${folder} 2>/dev/null && printf '%s\\n' ${words.hooks} >${file}
then ${variables.join("")}exec ${words.program} ${args.map(quote).join(" ")}
else exec ${words.program} ${launch.args.map(quote).join(" ")}
fi`;
}
