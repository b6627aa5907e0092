import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import { timeoutOption } from "../arguments.ts";
import { CommandError, EXIT, sessionCommand } from "../command.ts";
import { printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const runCommand = sessionCommand("run", "Run a command in a shell's session, and exit with its code")
  .argument("<command>", "A command line, in quotes")
  .addOption(timeoutOption(TURN_TIMEOUT_MS))
  .option("--json", "Print JSON")
  .action((id, command, { timeoutMs, json, stateDir }) =>
    withTerminal({ stateDir }, async (terminal) => {
      const shell = await findRunning(terminal, id);
      const result = await shell.run(command, { timeoutMs, interactive: false }).catch((error) => {
        throw isRpcError(error) && error.reason === "wants-input"
          ? new CommandError(EXIT.wantsInput, error.message)
          : error;
      });
      if (json) await printJson(result);
      else await printLines(result.output).then(() => warnOfCut(result));
      // PowerShell's codes can be of any size, and a multiple of 256 would pass for success.
      if (result.exitCode !== 0) process.exitCode = result.exitCode & 0xff || EXIT.failed;
    }),
  );
