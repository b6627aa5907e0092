import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import type { RunResult } from "@pstdio/sdk/terminal";
import { screenShows } from "@pstdio/terminal-rules/screen";
import { timeoutOption } from "../arguments.ts";
import { CommandError, EXIT, sessionCommand } from "../command.ts";
import { printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, findSession, withTerminal } from "../sessions.ts";

export const runCommand = sessionCommand("run", "Run a command in a shell's session, and exit with its code")
  .argument("<command>", "A command line, in quotes")
  .addOption(timeoutOption(TURN_TIMEOUT_MS))
  .option("--json", "Print JSON")
  .action((id, command, { timeoutMs, json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const shell = await findRunning(terminal, id);
      const running = shell.run(command, { timeoutMs, interactive: false });
      await printResult(await running.catch((error) => Promise.reject(leftRunning(error, id))), json);
    }),
  );

export const continueCommand = sessionCommand("continue", "Get the whole result of a run that timed out or asked")
  .addOption(timeoutOption(TURN_TIMEOUT_MS))
  .option("--json", "Print JSON")
  .action((id, { timeoutMs, json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const shell = await findSession(terminal, id);
      const { text: output, exitCode, truncated, reason, screen } = await shell.continueTurn({ timeoutMs });
      if (exitCode !== undefined) return printResult({ output, exitCode, truncated }, json);
      const shown = screenShows(screen);
      throw reason === "exit"
        ? new CommandError(EXIT.ended, `The shell exited before the command ended. ${shown}`)
        : new CommandError(EXIT.wantsInput, `The command is waiting for input, and was left running. ${shown}`);
    }),
  );

async function printResult(result: Omit<RunResult, "cwd">, json: boolean | undefined): Promise<void> {
  if (json) await printJson(result);
  else await printLines(result.output).then(() => warnOfCut(result));
  // PowerShell's codes can be of any size, and a multiple of 256 would pass for success.
  if (result.exitCode !== 0) process.exitCode = result.exitCode & 0xff || EXIT.failed;
}

/** Adds to the error of a command that is still running: what has scrolled off its screen, and how to get its result. */
function leftRunning(error: unknown, id: string): unknown {
  if (!isRpcError(error) || (error.reason !== "wants-input" && error.code !== "timeout")) return error;
  const { output } = Object(error.data);
  const parts = [
    error.message,
    output && !error.message.includes(output.trim()) && `The output so far:\n${output}`,
    output !== undefined && `"pstdio-term continue ${id}" gives the whole output and the exit code.`,
  ];
  const exitCode = error.reason === "wants-input" ? EXIT.wantsInput : EXIT.timeout;
  return new CommandError(exitCode, parts.filter(Boolean).join("\n"));
}
