import { TURN_TIMEOUT_MS } from "@pstdio/contract";
import { isRpcError } from "@pstdio/rpc";
import { timeoutOf, timeoutOption } from "../arguments.ts";
import { type Command, CommandError, EXIT } from "../command.ts";
import { jsonOption, printJson, printLines, warnOfCut } from "../print.ts";
import { findRunning, withTerminal } from "../sessions.ts";

export const runCommand: Command = {
  operands: ["<id>", "<command>"],
  options: { "timeout-ms": timeoutOption(TURN_TIMEOUT_MS), json: jsonOption },

  run(invocation) {
    const [id, command = ""] = invocation.operands;
    const timeoutMs = timeoutOf(invocation);
    return withTerminal(invocation, async (terminal) => {
      const shell = await findRunning(terminal, id);
      const result = await shell.run(command, { timeoutMs, interactive: false }).catch((error) => {
        throw isRpcError(error) && error.reason === "wants-input"
          ? new CommandError(EXIT.wantsInput, error.message)
          : error;
      });
      if (invocation.switches.has("json")) await printJson(result);
      else await printLines(result.output).then(() => warnOfCut(result));
      // PowerShell's codes can be of any size, and a multiple of 256 would pass for success.
      return result.exitCode === 0 ? 0 : result.exitCode & 0xff || EXIT.failed;
    });
  },
};
