import { win32 } from "node:path";
import { RpcError } from "@pstdio/rpc";
import type { Launch } from "./platform.ts";

export const BATCH_EXTENSIONS = [".bat", ".cmd"];

/**
 * `cmd.exe` has no escape for `%` on its command line. But it does not expand the value of a variable again, so each
 * `%` is passed through this variable.
 */
const PERCENT = "PSTDIO_PERCENT";

/**
 * Turns the launch of a batch file, such as one of npm's shims, into a launch of `cmd.exe`, whose arguments must be
 * passed verbatim. An argument with special characters is quoted as a whole, so it stays text both for `cmd.exe` and in
 * the file's own `%*`. Any other launch gives `undefined`.
 */
export function batchLaunch(launch: Launch): Launch | undefined {
  const { file, args, env } = launch;
  if (!BATCH_EXTENSIONS.includes(win32.extname(file).toLowerCase())) return undefined;
  if (args.some((arg) => /[\r\n]/.test(arg))) {
    throw new RpcError(
      "invalid",
      `Cannot run ${JSON.stringify(launch.word)}: an argument of a batch file cannot hold a line break`,
    );
  }
  const line = [`"${file}"`, ...args.map(quote)].join(" ").replaceAll("%", `%${PERCENT}%`);
  const shell = env.COMSPEC ?? win32.join(env.SYSTEMROOT ?? "C:\\Windows", "System32", "cmd.exe");
  return {
    ...launch,
    word: "cmd.exe",
    file: shell,
    args: ["/d", "/v:off", "/s", "/c", `"${line}"`],
    env: { ...env, [PERCENT]: "%" },
  };
}

function quote(arg: string): string {
  if (/^[\w#$*+\-./:?@\\]+$/.test(arg)) return arg;
  // A program halves the backslashes before a quote, and reads two quotes as one.
  return `"${arg.replace(/(\\*)("|$)/g, "$1$1$2$2")}"`;
}
