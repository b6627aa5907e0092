import type { OpenRequest } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import { coverableCommands, type Dialect } from "../approvals/coverage.ts";

type ShellRequest = Pick<OpenRequest, "command" | "env">;

/** Keeps only the absolute entries of PATH, with builtins alone. An empty PATH would mean the working folder. */
const PRELUDE = [
  "set -f; IFS=:; set -- $PATH; unset IFS; set +f; PATH=",
  `for pstdio_dir do case $pstdio_dir in /*) PATH=\${PATH:+$PATH:}$pstdio_dir;; esac; done`,
  `PATH=\${PATH:-/dev/null}`,
  "unset -f cd",
].join("; ");

/** Runs a line as written. Here and in `coveredRequest`, the last argument is the line. */
export function writtenRequest(line: string, dialect: Dialect): ShellRequest {
  return { command: dialect === "posix" ? ["/bin/sh", "-c", line] : ["cmd.exe", "/d", "/s", "/c", line] };
}

/** Runs a covered line so that each word is the program of that name on the device's PATH, and nothing else. */
export function coveredRequest(line: string, dialect: Dialect): ShellRequest {
  const commands = coverableCommands(line, dialect);
  if (!commands) throw new RpcError("denied", "This command line needs the user's approval");
  if (dialect === "cmd") return { ...writtenRequest(line, dialect), env: { NoDefaultCurrentDirectoryInExePath: "1" } };

  // Built from the checked pieces, so the shell never reads text that the parser passed over.
  const script = commands.map(({ word, rest, operator }) => {
    const command = [word, ...rest].join(" ");
    if (word === "cd") return `${command} ${operator}`;
    // `exec` knows no functions and no builtins.
    return commands.length === 1 ? `exec ${command}` : `(exec ${command} ) ${operator}`;
  });
  return { command: ["/bin/sh", "-c", `${PRELUDE}; ${script.join(" ")}`, "/bin/sh", line] };
}
